import { basename } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Side } from '../../../shared/decoding.ts';
import { RiffleError } from '../../../shared/errors.ts';
import type { FileReading, Origin } from '../../../shared/produce.ts';
import type { KeptRecord } from '../../browse/kept-records.ts';
import { openInput } from '../../files/bytes/open-input.ts';
import { openContent } from '../../files/content.ts';
import { ndjsonRecords } from '../../files/json/ndjson.ts';
import { quietPass } from '../../files/records.ts';
import type { Registry } from '../../registry/registry.ts';
import { type Encoder, faultIn, openEncoder } from '../encoders.ts';
import { isRecordLine, readRecordLine, readValueLine } from './lines.ts';
import type { Supply } from './record-set.ts';

const LINES_PER_TURN = 500;

async function* linesOf(path: string): AsyncGenerator<{ bytes: Buffer; line: bigint; fraction: number }[]> {
  const ended = new AbortController();
  const input = await openInput(path, ended.signal);
  try {
    const content = await openContent({}, input, ended.signal);
    if (content.spansLines || !['ndjson', 'changes'].includes(content.format)) {
      throw new RiffleError('UNSUPPORTED', `${input.label} is not NDJSON: one JSON value per line.`, {
        hint: 'Add it under Files, query it, and send the result to the topic.',
      });
    }
    let fraction = 0;
    const pass = { ...quietPass(ended.signal), progress: (done: number) => (fraction = done) };
    for await (const batch of ndjsonRecords(content).batches(pass)) {
      for (let start = 0; start < batch.count; start += LINES_PER_TURN) {
        const lines = [];
        for (let index = start; index < Math.min(batch.count, start + LINES_PER_TURN); index++) {
          lines.push({ bytes: batch.value(index) ?? Buffer.alloc(0), line: batch.offset(index) + 1n, fraction });
        }
        yield lines;
        await nextTurn();
      }
    }
  } finally {
    ended.abort();
    await input.close();
  }
}

/** By the first line. */
export async function guessLines(path: string): Promise<FileReading['lines']> {
  for await (const [first] of linesOf(path)) return first && isRecordLine(first.bytes) ? 'records' : 'values';
  return 'values';
}

/** A record for each line, whose offset is the line's number. The first line that is wrong fails them all. */
export function fileSupply(path: string, reading: FileReading, origin: Origin, registry: Registry | undefined): Supply {
  const name = basename(path);
  const read = reading.lines === 'records' ? readRecordLine : readValueLine;
  return {
    name,
    origin,
    place: ({ offset }) => `line ${offset}`,
    async *pages(signal) {
      const encoders: Partial<Record<Side, Encoder>> = {};
      if (reading.key) encoders.key = await openEncoder(reading.key, registry, signal);
      if (reading.value) encoders.value = await openEncoder(reading.value, registry, signal);
      for await (const lines of linesOf(path)) {
        const records = lines.map(({ bytes, line }): KeptRecord => {
          try {
            return { ...read(bytes, encoders), offset: line };
          } catch (error) {
            throw faultIn(`${name}, line ${line}`, error);
          }
        });
        yield { records, fraction: lines[0]?.fraction ?? 0 };
      }
    },
  };
}
