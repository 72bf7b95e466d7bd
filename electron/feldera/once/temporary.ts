import { randomUUID } from 'node:crypto';
import { RiffleError, toErrorInfo } from '../../../shared/errors.ts';
import { restate, stepOf } from '../../network/failures.ts';
import { pause, scoped, within } from '../../system/signals.ts';
import { RETRY_PAUSES_MILLIS } from '../client/endpoint.ts';
import { FelderaError } from '../client/refusals.ts';
import { tearDown } from '../lifecycle.ts';
import type { FelderaServer } from '../server.ts';

const DESCRIPTION = 'Made by "riffle query" for one run, and removed at its end. One that is left over can be deleted.';
const REMOVAL_MILLIS = 120_000;

function wasRefused(error: unknown): boolean {
  if (error instanceof FelderaError) return error.status === undefined || error.status < 500;
  const codes = ['AUTHENTICATION', 'FORBIDDEN', 'INVALID_SETTINGS', 'TLS'];
  return stepOf(error) !== undefined || codes.includes(toErrorInfo(error).code);
}

/** A pipeline for one run. Neither making nor removing it can be cancelled, as that would leave it on the server. */
export class TemporaryPipeline {
  readonly name = `riffle-${randomUUID()}`;
  private readonly server: FelderaServer;
  private isMade = false;

  constructor(server: FelderaServer) {
    this.server = server;
  }

  /** Also where the server's answer was lost. */
  get mayExist(): boolean {
    return this.isMade;
  }

  async create(code: string): Promise<void> {
    this.isMade = true;
    try {
      await scoped([], (signal) => this.server.create(this.name, code, DESCRIPTION, signal));
    } catch (error) {
      if (wasRefused(error)) this.isMade = false;
      const isLost = error instanceof RiffleError && error.code === 'INTERRUPTED';
      throw isLost ? restate(error, { hint: 'Run it again.' }) : error;
    }
  }

  async remove(): Promise<void> {
    if (!this.isMade) return;
    const late = (): Error => new RiffleError('FELDERA', `It was still there after ${REMOVAL_MILLIS / 1000} seconds.`);
    await scoped([], (signal) => within(this.insistOnRemoval(signal), { millis: REMOVAL_MILLIS, late }, signal));
    this.isMade = false;
  }

  /** Each step of it is safe to repeat. */
  private async insistOnRemoval(signal: AbortSignal): Promise<void> {
    for (const millis of RETRY_PAUSES_MILLIS) {
      try {
        return await tearDown(this.server, this.name, { signal });
      } catch {
        await pause(millis, signal);
      }
    }
    return tearDown(this.server, this.name, { signal });
  }
}
