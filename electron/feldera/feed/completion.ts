import { RiffleError } from '../../../shared/errors.ts';
import type { InputsEnd, InputsProgress } from '../../../shared/feed.ts';
import type { Pipeline } from '../../../shared/feldera.ts';
import { pause } from '../../system/signals.ts';
import type { FelderaServer } from '../server.ts';
import { endlessInput } from './endless.ts';

const FIRST_WAIT_MS = 20;
const LONGEST_WAIT_MS = 500;
/** In the name of the input that the server makes for rows that come over HTTP. */
const FED_ROWS = 'api-ingress';

interface WaitOptions {
  readonly signal: AbortSignal;
  onProgress?(progress: InputsProgress): void;
}

async function polled<Value>(ask: () => Promise<Value | false>, signal: AbortSignal): Promise<Value> {
  for (let millis = FIRST_WAIT_MS; ; millis = Math.min(millis * 1.5, LONGEST_WAIT_MS)) {
    const answer = await ask();
    if (answer !== false) return answer;
    await pause(millis, signal);
  }
}

/** A pipeline that has crashed answers only that it is not deployed. Its status has the cause. */
export async function explained(
  server: FelderaServer,
  name: string,
  error: unknown,
  signal: AbortSignal,
): Promise<unknown> {
  if (!(error instanceof RiffleError) || !['FELDERA', 'INTERRUPTED', 'UNREACHABLE'].includes(error.code)) return error;
  const status = await server.status(name, signal).catch(() => undefined);
  return status?.failure
    ? new RiffleError('FELDERA', `${name} has stopped: ${status.failure}`, { cause: error })
    : error;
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
    if (reading.length === 0 || !reading.every(({ paused }) => paused) || completed < received) return false;
    return { kind: 'endless', reason: `The input ${reading[0]!.name} is paused, so it never ends.` };
  }

  return polled(look, signal).catch(async (error: unknown) => {
    throw await explained(server, pipeline.name, error, signal);
  });
}
