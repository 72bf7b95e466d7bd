import { type Cell, cellNumber } from '../../shared/cell.ts';
import { Shape } from '../../shared/ksql/check/shape.ts';
import { observeRecord } from '../serdes/json/sample.ts';
import type { RecordBatch } from '../sources/record-batch.ts';
import { SMALLEST_EPOCH } from './event-time.ts';

const MAX_RECORDS = 400;
const MAX_BYTES = 1 << 20;
const MAX_EXAMPLES = 50;

/** Thrown when a record shows that the sample misled the plan. The sample has learnt from it, and the run starts over. */
export class SampleRevised {}

/** What the first records of a read look like. */
export class Sample {
  readonly shape = new Shape();
  /** How many values were looked at, JSON or not. */
  size = 0;
  private readonly examples = new Map<Shape, Cell[]>();

  /** None of the values was a JSON object. */
  get isUnstructured(): boolean {
    return this.size > 0 && this.shape.kinds === 0;
  }

  add(batches: readonly RecordBatch[]): void {
    const share = Math.ceil(MAX_RECORDS / batches.length);
    let bytes = 0;
    for (const batch of batches) {
      for (let index = 0; index < Math.min(batch.count, share) && bytes < MAX_BYTES; index++) {
        const value = batch.value(index);
        if (value === null) continue;
        bytes += value.length;
        this.addValue(value);
      }
    }
  }

  addValue(value: Buffer): void {
    this.size++;
    observeRecord(value, this.shape, (shape, cell) => this.keepExample(shape, cell));
  }

  /** A few of the scalar values seen at one place, none of them null. */
  examplesOf(shape: Shape): readonly Cell[] {
    return this.examples.get(shape) ?? [];
  }

  /** Most of the numbers seen here are too small to be epoch times. */
  holdsSmallNumbers(shape: Shape): boolean {
    const examples = this.examplesOf(shape);
    return (
      examples.filter((cell) => (cellNumber(cell) ?? SMALLEST_EPOCH) < SMALLEST_EPOCH).length * 2 > examples.length
    );
  }

  private keepExample(shape: Shape, cell: Cell): void {
    const examples = this.examples.get(shape) ?? [];
    this.examples.set(shape, examples);
    if (cell !== null && examples.length < MAX_EXAMPLES) examples.push(cell);
  }
}
