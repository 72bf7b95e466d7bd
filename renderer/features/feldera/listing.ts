import { isUp } from '../../../shared/feldera-status.ts';
import type { Reply } from '../../../shared/ipc.ts';
import type { Contents } from '../connections/rows.ts';
import { pipelineContents } from './rows.ts';
import { stateOf } from './state.ts';

const BUSY_MS = 2000;
/** A pipeline that is up may crash, of which the server tells nobody. */
const UP_MS = 5000;

/** Tables and views take a call for each pipeline, so only those that have been expanded are asked for theirs. */
const expanded = new Set<string>();

export function wantRelations(connectionId: string, name: string): void {
  expanded.add(`${connectionId} ${name}`);
}

export async function listPipelines(connectionId: string): Promise<Reply<Contents>> {
  const reply = await window.riffle.call('feldera.pipelines', { connectionId });
  if (!reply.ok) return reply;
  const details = await Promise.all(
    reply.value
      .filter(({ name }) => expanded.has(`${connectionId} ${name}`))
      .map(async ({ name }) => [name, await window.riffle.call('feldera.pipeline', { connectionId, name })] as const),
  );
  const isBusy = reply.value.some((status) => stateOf(status).tone === 'busy');
  const relistMs = isBusy ? BUSY_MS : reply.value.some(isUp) ? UP_MS : undefined;
  return { ok: true, value: Object.assign(pipelineContents(reply.value, new Map(details)), { relistMs }) };
}
