import { RiffleError } from '../../../shared/errors.ts';
import { type Origin, SIDES } from '../../../shared/produce.ts';
import type { RunStatus } from '../../../shared/run.ts';
import { unpackKept } from '../../browse/kept-records.ts';
import { asBuffer } from '../../sources/packed-records.ts';
import type { Supply } from './record-set.ts';

const RECORDS_PER_PAGE = 5000;

export interface BrowseResult {
  readonly status: RunStatus | undefined;
  records(start: number, count: number): Promise<Uint8Array>;
}

/** The records that a browser has found by now. Those that it finds later are no part of them. */
export function resultSupply(result: BrowseResult, origin: Origin): Supply {
  const { status } = result;
  if (!status) throw new RiffleError('RUN_LOST', 'No records have been read yet.', { hint: 'Wait for some.' });
  const { rowCount, phase, browse } = status;
  // The browser's guess has weighed the registry's evidence against a number that looks framed.
  const numbers = SIDES.filter((side) => ['int64', 'double'].includes(browse?.guessed?.[side] ?? ''));
  const reachedEnd = browse?.partitions.every(({ position, end }) => BigInt(position) >= BigInt(end));
  return {
    name: origin.topic,
    origin: { ...origin, plain: [...origin.plain, ...numbers] },
    coverage: {
      unfinished: phase.kind === 'live' ? 'live' : phase.kind === 'done' || reachedEnd ? undefined : 'searching',
      partial: browse?.partitions.some(({ start, oldest }) => BigInt(start) > BigInt(oldest?.offset ?? start)),
    },
    place: ({ partition, offset }) => `partition ${partition}, offset ${offset}`,
    async *pages() {
      for (let start = 0; start < rowCount; ) {
        const count = Math.min(RECORDS_PER_PAGE, rowCount - start);
        const records = unpackKept(asBuffer(await result.records(start, count)));
        start += records.length;
        yield { records, fraction: start / rowCount };
      }
    },
  };
}
