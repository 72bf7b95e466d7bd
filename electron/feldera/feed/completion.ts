import { RiffleError } from '../../../shared/errors.ts';
import type { InputsEnd, InputsProgress } from '../../../shared/feed.ts';
import type { Pipeline } from '../../../shared/feldera.ts';
import { explained } from '../lifecycle.ts';
import { polled } from '../polling.ts';
import type { FelderaServer } from '../server.ts';
import { endlessInput } from './endless.ts';

/** In the name of the input that the server makes for rows that come over HTTP. */
const FED_ROWS = 'api-ingress';
/** The input that the server adds to a program that uses NOW(). */
const CLOCK = 'now';

interface WaitOptions {
  readonly signal: AbortSignal;
  onProgress?(progress: InputsProgress): void;
}

export async function untilProcessed(
  server: FelderaServer,
  name: string,
  token: string,
  signal: AbortSignal,
): Promise<void> {
  await polled(() => server.isComplete(name, token, signal), signal);
}

/** Waits until every connector has read all it has, and the views show it. Rows that are fed have tokens instead. */
export async function untilInputsEnd(
  server: FelderaServer,
  pipeline: Pipeline,
  { onProgress, signal }: WaitOptions,
): Promise<InputsEnd> {
  const reason = endlessInput(pipeline.code);
  if (reason) return { kind: 'endless', reason };

  async function look(): Promise<InputsEnd | false> {
    const { received, completed, complete, connectors } = await server.stats(pipeline.name, signal);
    const inputs = connectors.filter(({ direction, name }) => direction === 'input' && !name.includes(FED_ROWS));
    const failed = inputs.find(({ fatalError }) => fatalError !== undefined);
    if (failed) {
      throw new RiffleError('FELDERA', `The input ${failed.name} has failed: ${failed.fatalError}`, {
        hint: 'Correct its connector, and start the pipeline again.',
      });
    }
    if (complete) {
      const faulty = inputs.filter(({ formatErrors, transportErrors }) => formatErrors + transportErrors > 0);
      return { kind: 'ended', records: completed, faulty };
    }
    const reading = inputs.filter(({ ended }) => !ended);
    onProgress?.({ received, completed, reading: reading.map(({ name }) => name) });
    // A connector that is to start after another is paused until then.
    if (completed < received || reading.some(({ name, paused }) => !paused && name !== CLOCK)) return false;
    const [stuck] = reading;
    if (!stuck) return false;
    const cause =
      stuck.name === CLOCK ? 'The program uses NOW(), so its clock' : `The input ${stuck.name} is paused, so it`;
    return { kind: 'endless', reason: `${cause} never ends.` };
  }

  return polled(look, signal).catch(async (error: unknown) => {
    throw await explained(server, pipeline.name, error, signal);
  });
}
