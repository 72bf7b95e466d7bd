import type { ColumnRef, Numeric, Profile, Scale, ValueKind } from '../../shared/calls/profiles.ts';
import type { Cell } from '../../shared/cell.ts';
import { findColumn, refName } from '../../shared/column-refs.ts';
import { RiffleError } from '../../shared/errors.ts';
import { compareCells } from '../results/key-order.ts';
import { measure } from '../results/row-filters.ts';
import { countLeading } from '../results/sorted-list.ts';
import { kindOf, refOfId, valueId } from '../results/value-id.ts';
import type { ResultSnapshot } from '../runs/served-result.ts';
import { takingTurns } from '../system/turns.ts';
import { barEdges } from './bar-edges.ts';
import { type Counted, ValueCounts } from './value-counts.ts';

const TOP_VALUES = 20;
/** Of the progress. The rest is for going through the distinct values. */
const READING_SHARE = 0.8;

/** The least and the greatest of some cells, each by its place. */
class Extremes<Place extends Cell> {
  ends: Record<'least' | 'greatest', { cell: Cell; place: Place }> | undefined;

  add(cell: Cell, place: Place): void {
    this.ends ??= { least: { cell, place }, greatest: { cell, place } };
    if (compareCells(place, this.ends.greatest.place) > 0) this.ends.greatest = { cell, place };
    else if (compareCells(place, this.ends.least.place) < 0) this.ends.least = { cell, place };
  }
}

/** What one pass over a column's cells can tell. */
class Tally {
  nulls = 0;
  missing = 0;
  isWhole = true;
  readonly kinds: Partial<Record<ValueKind, number>> = {};
  readonly values = new ValueCounts();
  readonly numbers = new Extremes<Numeric>();
  readonly texts = new Extremes<string>();
  /** For as long as all the text spells times. */
  times: Extremes<Numeric> | undefined = new Extremes();

  add(cell: Cell): void {
    if (cell === null) this.nulls++;
    else if (cell === undefined) this.missing++;
    else this.addValue(cell);
  }

  private addValue(cell: NonNullable<Cell>): void {
    const kind = kindOf(cell);
    this.kinds[kind] = (this.kinds[kind] ?? 0) + 1;
    this.values.add(valueId(cell));
    if (typeof cell === 'string') {
      this.texts.add(cell, cell);
      const time = this.times && measure(cell, 'iso');
      if (time === undefined) this.times = undefined;
      else this.times?.add(cell, time);
    }
    const number = measure(cell, 'number');
    if (number === undefined) return;
    this.numbers.add(cell, number);
    this.isWhole &&= typeof number === 'number' ? Number.isInteger(number) : !/[.eE]/.test(number.text);
  }
}

/** Of values that are as frequent, those that were counted first stay. */
function keepIfFrequent(top: Counted[], entry: Counted): void {
  if (entry[1] <= (top[TOP_VALUES - 1]?.[1] ?? 0)) return;
  top.splice(
    countLeading(top, ([, count]) => count >= entry[1]),
    0,
    entry,
  );
  top.splice(TOP_VALUES);
}

function shortened(cell: Cell): Cell {
  const { cell: start, digest } = refOfId(valueId(cell));
  return digest === undefined ? cell : `${start}…`;
}

export async function profileColumn(
  { columns, rowCount, batches }: ResultSnapshot,
  ref: ColumnRef,
  signal: AbortSignal,
  onProgress: (fraction: number) => void,
): Promise<Omit<Profile, 'version'>> {
  const column = findColumn(columns, ref);
  if (!column) {
    throw new RiffleError('UNKNOWN_COLUMN', `The result has no column "${refName(ref)}".`, { hint: 'Choose another.' });
  }
  const takeTurn = takingTurns(signal);
  const tally = new Tally();
  try {
    let read = 0;
    for await (const rows of batches) {
      for (const row of rows) tally.add(column.cell(row));
      read += rows.length;
      onProgress((READING_SHARE * read) / rowCount);
      await takeTurn();
    }

    const { nulls, missing, kinds, numbers, times, texts } = tally;
    const scale: Scale = numbers.ends ? (column.isTime ? 'epoch' : 'number') : 'iso';
    const measured = numbers.ends ?? times?.ends;
    const edges = measured && barEdges(measured.least.place, measured.greatest.place, scale, tally.isWhole);
    const counts = edges?.slice(1).map(() => 0) ?? [];
    const top: Counted[] = [];
    let [distinct, counted] = [0, nulls + missing];
    for (const entries of tally.values.drain()) {
      for (const entry of entries) {
        const [id, count] = entry;
        keepIfFrequent(top, entry);
        counted += count;
        const place = edges && measure(refOfId(id).cell, scale);
        if (!edges || place === undefined) continue;
        const bar = countLeading(edges, (edge) => compareCells(edge, place) <= 0) - 1;
        counts[bar] = (counts[bar] ?? 0) + count;
      }
      distinct += entries.length;
      onProgress(READING_SHARE + ((1 - READING_SHARE) * counted) / (rowCount || 1));
      await takeTurn();
    }

    const ends = measured ?? texts.ends;
    return {
      rows: rowCount,
      nulls,
      missing,
      kinds,
      distinct,
      top: top.map(([id, count]) => ({ value: refOfId(id), count })),
      extremes: ends && { least: shortened(ends.least.cell), greatest: shortened(ends.greatest.cell) },
      histogram: edges && { scale, edges, counts },
    };
  } finally {
    tally.values.close();
  }
}
