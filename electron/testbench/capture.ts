import { LIMITS, limitError } from '../../shared/limits.ts';
import type { Capture, CaptureRequest } from '../../shared/testbench.ts';
import { counted } from '../../shared/wording.ts';
import type { TopicLayout } from '../engine/bench-records.ts';
import { Sample } from '../engine/sample.ts';
import { Topics } from '../engine/topics.ts';
import { ABSENT, type RecordBatch } from '../sources/record-batch.ts';
import type { ReadListener, Source } from '../sources/source.ts';
import { printRecord } from './records.ts';
import { layoutOf, transcribe } from './transcribe.ts';

/** `undefined` for a record whose bytes a test cannot state. */
function lineOf(topic: string, batch: RecordBatch, index: number, layout: TopicLayout): string | undefined {
  const stated = transcribe(topic, batch.key(index), batch.value(index), layout);
  if (!stated) return undefined;
  const timestamp = batch.timestamp(index);
  const headers = batch.headers(index).map(([name, bytes]) => [name, bytes?.toString('base64') ?? null] as const);
  return printRecord({
    ...stated,
    timestamp: timestamp === ABSENT ? undefined : timestamp,
    headers: headers.length > 0 ? headers : undefined,
  });
}

/** A topic's newest records, oldest first, and each partition's in their own order. */
export async function capture(
  { topic, count, statements }: CaptureRequest,
  source: Source,
  signal: AbortSignal,
): Promise<Capture> {
  const layout = await layoutOf(topic, statements);
  const notices: string[] = [];
  const range = { from: { kind: 'newest', count }, to: { kind: 'present' } } as const;
  const losses = new Map<string | undefined, string>();
  const listener: ReadListener = {
    waiting() {},
    notice: (text) => notices.push(text),
    missed: (text, subject) => losses.set(subject, text),
  };
  const raw = await source.read({ topic, range, listener }, signal);
  // A test has no schemas, so it states an encoded value as the JSON that a query would see.
  const read = new Topics(source, signal).decoding(topic, layout, new Sample()).apply(raw, layout);
  const kept: { line: string; partition: number; time: number }[] = [];
  const leftOut: string[] = [];
  // A timestamp may go backwards, so records sort by the latest that their partition has reached.
  const reached = new Map<number, number>();
  let size = 0;

  for (let batches = await read.poll(new Set()); batches; batches = await read.poll(new Set())) {
    for (const batch of batches) {
      const { partition } = batch;
      for (let index = 0; index < batch.count; index++) {
        const time = Math.max(batch.timestamp(index), reached.get(partition) ?? ABSENT);
        reached.set(partition, time);
        const line = lineOf(topic, batch, index, layout);
        if (line === undefined) leftOut.push(read.describePosition(partition, batch.offset(index)));
        else kept.push({ line, partition, time });
        size += Buffer.byteLength(line ?? '');
        if (size > LIMITS.testSize.max) throw limitError('testSize', 'The capture', { hint: 'Capture fewer records.' });
      }
    }
  }

  notices.push(...losses.values());
  if (leftOut.length > 0) {
    notices.push(
      `Left out ${counted(leftOut.length, 'record')} whose key or value is not in the expected format, such as ${leftOut[0]}. ` +
        "Declare the topic's formats and key in the statements first.",
    );
  }
  kept.sort((a, b) => a.time - b.time || a.partition - b.partition);
  return { lines: kept.map(({ line }) => line), notices };
}
