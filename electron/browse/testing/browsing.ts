import { onTestFinished, vi } from 'vitest';
import type { BrowseRequest } from '../../../shared/browse.ts';
import { isActive } from '../../../shared/run.ts';
import { createRunHost } from '../../runs/run-host.ts';
import type { Source } from '../../sources/source.ts';
import { EVERYTHING } from '../../sources/testing/records.ts';

export const AUTO = { key: { kind: 'auto' }, value: { kind: 'auto' } } as const;

export function searchFor(text: string, options = {}) {
  return { text, regex: false, matchCase: true, within: ['key', 'value', 'headers'], ...options };
}

/** Starts a browse as a run's process does. By default, of everything in the topic `t`. */
export function startBrowse(source: Source, { range = {}, ...request }: Partial<BrowseRequest> = {}) {
  let status;
  const host = createRunHost({ openSource: async () => source }, (event) => {
    if (event.kind === 'status') status = event.status;
  });
  onTestFinished(() => host.close());
  const defaults = { topic: 't', filters: [], columns: [], decoders: AUTO };
  host.browse({ kind: 'sandbox' }, { ...defaults, ...request, range: { ...EVERYTHING, ...range } });
  const rows = async () => (await host.rows(0, Number.MAX_SAFE_INTEGER)).rows;
  return {
    host,
    rows,
    status: () => status,
    until: (holds) => vi.waitUntil(() => holds(status), { timeout: 20_000, interval: 2 }),
    offsets: async () => (await rows()).map(({ cells }) => cells[2]),
    values: async () => (await rows()).map(({ cells }) => cells.at(-2)),
  };
}

export async function browseAll(source: Source, request?: Partial<BrowseRequest>) {
  const browse = startBrowse(source, request);
  await browse.until(({ phase }) => !isActive(phase));
  return browse;
}
