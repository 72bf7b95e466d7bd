import type { Cell } from '../../shared/cell.ts';
import type { FieldInfo } from '../../shared/connections.ts';
import { HOLDS, type Shape, typeHolding } from '../../shared/ksql/check/shape.ts';
import { quoteIdentifier } from '../../shared/ksql/printer.ts';
import type { QueryRequest } from '../../shared/run.ts';
import { eventTimeOf } from '../../shared/values/event-time.ts';
import type { RecordBatch } from '../sources/record-batch.ts';
import type { Source } from '../sources/source.ts';
import { Sample } from './sample.ts';
import { findTopic, readScript } from './script.ts';

const SAMPLE_SIZE = 200;
const PLAUSIBLE_EPOCHS = { from: Date.UTC(2000, 0), to: Date.UTC(2100, 0) };

function isTime(cell: Cell): boolean {
  const time = eventTimeOf(cell);
  return time >= PLAUSIBLE_EPOCHS.from && time < PLAUSIBLE_EPOCHS.to;
}

function fieldsIn(parent: Shape, prefix: string, holdsTime: ReadonlyMap<Shape, boolean>): FieldInfo[] {
  return [...parent.members].flatMap(([name, shape]) => {
    const path = prefix + quoteIdentifier(name);
    if (shape.kinds === HOLDS.object) return fieldsIn(shape, `${path}->`, holdsTime);
    return { path, type: typeHolding(shape.kinds), holdsTime: holdsTime.get(shape) ?? false };
  });
}

/** The fields in the newest records of the topic that a query reads. */
export async function sampleFields(
  query: Pick<QueryRequest, 'text' | 'span'>,
  source: Source,
  signal: AbortSignal,
): Promise<FieldInfo[]> {
  const { last, streams } = readScript(query);
  const stream = streams.resolve(last.kind === 'select' ? last.from.name : last.name);
  const topic = await findTopic(stream.topic, streams, source, signal);
  const read = await source.read(
    { topic, range: { from: { kind: 'newest', count: SAMPLE_SIZE }, to: { kind: 'present' } } },
    signal,
  );
  const batches: RecordBatch[] = [];
  for (let polled = await read.poll(new Set()); polled; polled = await read.poll(new Set())) {
    batches.push(...polled.filter(({ count }) => count > 0));
  }
  const sample = new Sample();
  const holdsTime = new Map<Shape, boolean>();
  sample.add(batches, (shape, cell) => {
    if (cell !== null) holdsTime.set(shape, (holdsTime.get(shape) ?? true) && isTime(cell));
  });
  return fieldsIn(sample.shape, '', holdsTime);
}
