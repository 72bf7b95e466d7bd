import { type Cell, cellNumber } from '../../../shared/cell.ts';
import { RiffleError } from '../../../shared/errors.ts';
import type { SqlType } from '../../../shared/types.ts';
import { eventTimeOf, looksLikeSeconds, nearsSeconds } from '../../../shared/values/event-time.ts';
import { type Value, ValueError } from '../../../shared/values/value.ts';
import { toCell } from '../cells.ts';
import { timestampParser } from '../functions/time-patterns.ts';
import { SampleRevised } from '../sample.ts';

/** Gives NaN for a value that holds no time. */
type TimeReader = (cell: Cell) => number;

function patternReader(pattern: string): TimeReader {
  let parse: (text: string) => number;
  try {
    parse = timestampParser(pattern);
  } catch (error) {
    throw error instanceof ValueError ? new RiffleError('INVALID_QUERY', `TIMESTAMP_FORMAT: ${error.message}.`) : error;
  }
  return (cell) => {
    try {
      return typeof cell === 'string' ? parse(cell) : Number.NaN;
    } catch (error) {
      if (error instanceof ValueError) return Number.NaN;
      throw error;
    }
  };
}

function readMillis(cell: Cell): number {
  const millis = cellNumber(cell) ?? -1;
  return millis >= 0 ? millis : Number.NaN;
}

export function timeCell(value: Value, type: SqlType): Cell {
  return type.kind === 'TIMESTAMP' ? (value as number) : toCell(value, type);
}

/** How a time field's values become event times. `learnt` outlives a restart. */
export function timeReader(
  type: SqlType,
  pattern: string | undefined,
  asServer: boolean,
  learnt: { countsMillis: boolean },
): TimeReader {
  if (pattern !== undefined) return patternReader(pattern);
  if (type.kind === 'TIMESTAMP' || (asServer && type.kind === 'BIGINT')) return readMillis;
  let tookSeconds = false;
  return (cell) => {
    if (typeof cell === 'number' && nearsSeconds(cell) && !learnt.countsMillis) {
      learnt.countsMillis = true;
      if (tookSeconds) throw new SampleRevised();
    }
    if (typeof cell !== 'number' || !looksLikeSeconds(cell)) return eventTimeOf(cell);
    tookSeconds = !learnt.countsMillis;
    return tookSeconds ? eventTimeOf(cell) : Math.floor(cell);
  };
}
