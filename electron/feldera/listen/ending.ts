import { RiffleError } from '../../../shared/errors.ts';
import type { PipelineStatus } from '../../../shared/feldera.ts';
import { scoped, within } from '../../system/signals.ts';
import { polled } from '../polling.ts';
import type { FelderaServer } from '../server.ts';

/** A stream ends some seconds before the server has noticed that the pipeline crashed. */
const PATIENCE_MS = 5000;

/** Undefined unless it is known to have stopped. */
async function stoppedStatus(
  server: FelderaServer,
  name: string,
  signal: AbortSignal,
): Promise<Pick<PipelineStatus, 'failure'> | undefined> {
  const untilStopped = (asking: AbortSignal): Promise<PipelineStatus> =>
    polled(async () => {
      const status = await server.status(name, asking);
      return (status.failure !== undefined || ['Stopping', 'Stopped'].includes(status.deployment)) && status;
    }, asking);
  const limit = { millis: PATIENCE_MS, late: () => new Error('The pipeline has not stopped.') };
  try {
    return await scoped([signal], (asking) => within(untilStopped(asking), limit, asking));
  } catch (error) {
    signal.throwIfAborted();
    return error instanceof RiffleError && error.code === 'UNKNOWN_PIPELINE' ? {} : undefined;
  }
}

/** A stream does not say why it has ended. This throws the reason, unless it ended whole as its pipeline was stopped. */
export async function checkEnding(
  server: FelderaServer,
  name: string,
  breakage: unknown,
  signal: AbortSignal,
): Promise<void> {
  const status = await stoppedStatus(server, name, signal);
  if (status?.failure !== undefined) {
    throw new RiffleError('FELDERA', `The pipeline ${name} has failed: ${status.failure}`);
  }
  if (breakage) throw breakage;
  if (!status) {
    throw new RiffleError('INTERRUPTED', 'The server closed the stream of changes, which cannot be resumed.', {
      hint: 'Listen again.',
    });
  }
}
