import { randomUUID } from 'node:crypto';
import { SANDBOX } from '../../shared/connections.ts';
import { WELCOME_QUERY, WELCOME_TAB } from '../../shared/sandbox.ts';
import type { Workspace } from '../../shared/workspace.ts';

const HOUR_MS = 3_600_000;

export function firstWorkspace(): Workspace {
  const id = randomUUID();
  const range = { from: { kind: 'last', millis: HOUR_MS }, to: { kind: 'live' } } as const;
  const tab = {
    kind: 'query',
    id,
    title: 'Failed payments',
    connectionId: SANDBOX.id,
    text: WELCOME_QUERY,
    range,
  } as const;
  return { tabs: [tab, { ...WELCOME_TAB, id: randomUUID() }], activeTabId: id, connections: [] };
}
