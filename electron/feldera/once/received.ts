import { RiffleError } from '../../../shared/errors.ts';
import type { ConnectorStats, PipelineStats } from '../../../shared/feldera.ts';
import { counted } from '../../../shared/wording.ts';
import type { RunReport } from '../../results/run-report.ts';
import { polled } from '../polling.ts';
import type { FelderaServer, RelationName } from '../server.ts';

/** "VIEW.api-UUID", and on older servers "api-…-UUID". A connector of the program's own may be called "api-out". */
const LISTENER_NAME = /(^|\.)api-.*[\da-f]{12}$/;

/** Of several listeners, the one that began first has been sent the most. */
function listenerOf(view: RelationName, { connectors }: PipelineStats): ConnectorStats {
  const [listener] = connectors
    .filter(({ direction, name }) => direction === 'output' && LISTENER_NAME.test(name))
    .filter(({ relation }) => (view.caseSensitive ? relation : relation.toLowerCase()) === view.name)
    .sort((a, b) => b.records - a.records);
  if (listener) return listener;
  throw new RiffleError('INTERRUPTED', 'The server has dropped the stream of changes.', { hint: 'Run it again.' });
}

/**
 * Once the input is complete, the last changes may still be on their way, and nothing in the stream marks its end. But
 * the server counts those that it has written for each listener.
 */
export async function untilAllReceived(
  server: FelderaServer,
  pipeline: string,
  view: RelationName,
  report: RunReport,
  signal: AbortSignal,
): Promise<void> {
  // A snapshot waits in the listener's queue with no input to account for it.
  const listener = await polled(async () => {
    const found = listenerOf(view, await server.stats(pipeline, signal));
    return found.buffered === 0 && found;
  }, signal);
  const errors = listener.formatErrors + listener.transportErrors;
  if (errors > 0) report.setLoss('errors', `The server had ${counted(errors, 'error')} in sending the view.`);
  await polled(async () => report.counts.read >= listener.records || report.incomplete !== undefined, signal);
}
