import { RiffleError } from '../../../shared/errors.ts';
import { counted } from '../../../shared/wording.ts';
import type { RunReport } from '../../results/run-report.ts';
import { pause } from '../../system/signals.ts';
import type { FelderaServer, RelationName } from '../server.ts';

const LISTENER_NAME = /(^|\.)api-/;
const LOOK_MILLIS = 5;

/**
 * Once the input is complete, the last changes may still be on their way, and nothing in the stream marks its end. But
 * the server counts those that it has written for each listener. The one that began first has the most.
 */
export async function untilAllReceived(
  server: FelderaServer,
  pipeline: string,
  view: RelationName,
  report: RunReport,
  signal: AbortSignal,
): Promise<void> {
  const { connectors } = await server.stats(pipeline, signal);
  const [listener] = connectors
    .filter(({ direction, name }) => direction === 'output' && LISTENER_NAME.test(name))
    .filter(({ relation }) => (view.caseSensitive ? relation : relation.toLowerCase()) === view.name)
    .sort((a, b) => b.records - a.records);
  if (!listener) {
    throw new RiffleError('INTERRUPTED', 'The server has dropped the stream of changes.', { hint: 'Run it again.' });
  }
  const errors = listener.formatErrors + listener.transportErrors;
  if (errors > 0) report.incomplete ??= `The server had ${counted(errors, 'error')} in sending the view.`;
  while (report.counts.read < listener.records && report.incomplete === undefined) await pause(LOOK_MILLIS, signal);
}
