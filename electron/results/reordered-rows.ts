import type { Row } from '../../shared/result.ts';
import { inBatches, type ResultSnapshot } from '../runs/served-result.ts';
import { takingTurns } from '../system/turns.ts';
import { ROW_CODEC } from './row-codec.ts';
import { type SpilledBlock, SpilledBlocks } from './spilled-blocks.ts';

const STRETCH_BYTES = 32 * 1024 * 1024;
const STRETCH_ROWS = 100_000;
/** Shared among the stretches that are being filled. */
const UNWRITTEN_BYTES = 16 * 1024 * 1024;

/** Rows that are neighbours in the new order, as they came. */
interface Stretch {
  readonly blocks: { readonly rows: SpilledBlock; readonly places: SpilledBlock }[];
  rows: Row[];
  places: number[];
  bytes: number;
}

/**
 * Some of a snapshot's rows in another order: `order` has their indexes, plus `first`. Reading each where it lies would
 * cost a block a row, so one pass deals them into stretches in a temporary file, and each of those is ordered in memory.
 */
export async function* reorderedRows(
  { rowCount, batches }: ResultSnapshot,
  first: number,
  order: Int32Array,
  bytesPerRow: number,
  signal: AbortSignal,
): AsyncGenerator<Row[]> {
  const takeTurn = takingTurns(signal);
  const placeOf = new Int32Array(rowCount).fill(-1);
  for (let place = 0; place < order.length; place++) {
    placeOf[(order[place] as number) - first] = place;
    if (place % STRETCH_ROWS === 0) await takeTurn();
  }
  const length = Math.min(STRETCH_ROWS, Math.ceil(STRETCH_BYTES / bytesPerRow));
  const stretches = Array.from(
    { length: Math.ceil(order.length / length) },
    (): Stretch => ({ blocks: [], rows: [], places: [], bytes: 0 }),
  );
  const file = new SpilledBlocks();
  try {
    let index = 0;
    for await (const rows of batches) {
      for (const row of rows) {
        const place = placeOf[index++] as number;
        if (place < 0) continue;
        const stretch = stretches[Math.floor(place / length)] as Stretch;
        stretch.rows.push(row);
        stretch.places.push(place % length);
        stretch.bytes += ROW_CODEC.size(row);
        if (stretch.bytes > UNWRITTEN_BYTES / stretches.length) writeOut(stretch, file);
      }
      await takeTurn();
    }
    for (let stretch = stretches.shift(), left = order.length; stretch; stretch = stretches.shift(), left -= length) {
      const ordered: Row[] = new Array(Math.min(length, left));
      for (const [at, row] of stretch.rows.entries()) ordered[stretch.places[at] as number] = row;
      for (const block of stretch.blocks) {
        const places = file.read(block.places);
        for (const [at, row] of ROW_CODEC.decode(file.read(block.rows)).entries()) {
          ordered[places.readInt32LE(at * Int32Array.BYTES_PER_ELEMENT)] = row;
        }
        await takeTurn();
      }
      yield* inBatches(ordered);
    }
  } finally {
    file.close();
  }
}

function writeOut(stretch: Stretch, file: SpilledBlocks): void {
  const places = Buffer.from(Int32Array.from(stretch.places).buffer);
  stretch.blocks.push({ rows: file.write(ROW_CODEC.encode(stretch.rows)), places: file.write(places) });
  Object.assign(stretch, { rows: [], places: [], bytes: 0 });
}
