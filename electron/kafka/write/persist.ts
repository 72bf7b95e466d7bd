import { RiffleError } from '../../../shared/errors.ts';
import { pause } from '../../system/signals.ts';
import { backoffMillis } from '../client/backoff.ts';
import type { Cluster } from '../client/cluster.ts';
import { TransientError } from '../client/failures.ts';

export interface WriteContext {
  readonly cluster: Cluster;
  /** How long failures that may pass are put up with. */
  readonly patienceMillis: number;
  readonly signal: AbortSignal;
}

/** Repeats a step of writing to `topic` until it succeeds or patience runs out. */
export async function persist<Result>(
  { patienceMillis, signal }: WriteContext,
  topic: string,
  step: (retrying: boolean) => Promise<Result>,
): Promise<Result> {
  let failingSince: number | undefined;
  for (;;) {
    try {
      return await step(failingSince !== undefined);
    } catch (error) {
      if (!(error instanceof TransientError)) throw error;
      failingSince ??= performance.now();
      const failingMillis = performance.now() - failingSince;
      if (failingMillis >= patienceMillis) {
        const message = `Gave up writing to "${topic}" after trying for ${patienceMillis / 1000} seconds.`;
        throw new RiffleError(error.code, `${message} ${error.message}`, {
          hint: 'Check the cluster and the network. The last records sent may or may not be in the topic.',
        });
      }
      await pause(backoffMillis(failingMillis), signal);
    }
  }
}
