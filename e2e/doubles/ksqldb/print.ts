import { isUtf8 } from 'node:buffer';
import { literalText, match } from './phrases.ts';
import { badStatement } from './refusal.ts';
import { type Answer, BATCH_ROWS, transientId } from './selects.ts';
import type { Server } from './server.ts';
import type { StoredRecord } from './topics.ts';

const PRINT = 'PRINT (\\S+)( FROM BEGINNING)?(?: (?:INTERVAL|SAMPLE) ([1-9]\\d*))?(?: LIMIT (\\d+))?';

/** A server guesses each format too. */
function shown(bytes: Buffer | null): string {
  if (!bytes) return '<null>';
  if (isUtf8(bytes) && !bytes.includes(0)) return bytes.toString();
  if (bytes.length === 4) return String(bytes.readInt32BE());
  return bytes.length === 8 ? String(bytes.readBigInt64BE()) : `0x${bytes.toString('hex')}`;
}

function lineOf({ timestamp, key, value, partition }: StoredRecord): string {
  const time = new Date(timestamp).toISOString().replaceAll('-', '/').replace('T', ' ').replace('Z', ' Z');
  return `rowtime: ${time}, key: ${shown(key)}, value: ${shown(value)}, partition: ${partition}`;
}

export function answerPrint({ topics }: Server, phrase: string, text: string): Answer {
  const [name, fromBeginning, interval = '1', limit] = match(PRINT, phrase) ?? [];
  if (!name)
    throw badStatement('line 1:1: Syntax Error\nExpecting PRINT topic [FROM BEGINNING] [INTERVAL n] [LIMIT n]');
  const { records } = topics.get(literalText(name));
  const start = fromBeginning ? 0 : records.length;
  let position = start;
  return {
    id: transientId('PRINT'),
    text,
    kind: 'print',
    columns: [],
    limit: limit ? Number(limit) : undefined,
    poll() {
      const batch = records.slice(position, position + BATCH_ROWS);
      const sampled = batch.filter(() => (position++ - start) % Number(interval) === 0);
      return batch.length > 0 ? sampled.map((record) => ({ text: lineOf(record) })) : undefined;
    },
  };
}
