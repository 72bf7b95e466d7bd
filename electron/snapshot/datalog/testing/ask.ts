import { cellText } from '../../../../shared/cell.ts';
import { entryOf } from '../../../../shared/entry-of.ts';
import { RiffleError } from '../../../../shared/errors.ts';
import { RunReport } from '../../../results/run-report.ts';
import { ABSENT, RecordBatch } from '../../../sources/record-batch.ts';
import { answer } from '../answer.ts';
import { Facts } from '../facts.ts';
import { loadFacts } from '../load.ts';
import { parseQuery } from '../parse.ts';

/** Each topic's values as JSON, with null for a tombstone. */
export type Topics = Record<string, (string | null)[]>;

function batchOf(values: (string | null)[]) {
  const batch = new RecordBatch(0, Buffer.from(values.map((value, index) => `"k${index}"${value ?? ''}`).join('')), 0n);
  let at = 0;
  values.forEach((value, index) => {
    const [keyLength, length] = [`"k${index}"`.length, Buffer.byteLength(value ?? '')];
    batch.add(index, 1000 * index, at, keyLength, at + keyLength, value === null ? ABSENT : length);
    at += keyLength + length;
  });
  return batch;
}

/** A double of the snapshots, which holds them in memory. */
export function contextOf(topics: Topics, signal = new AbortController().signal) {
  const opened: string[] = [];
  const snapshots = {
    names: async () => Object.keys(topics),
    async open(name: string) {
      const values = entryOf(topics, name);
      if (!values) throw new RiffleError('UNKNOWN_TOPIC', `There is no topic ${name}.`);
      opened.push(name);
      async function* records() {
        yield batchOf(values);
      }
      return { name, snapshot: { summary: { records: values.length }, records } };
    },
  };
  return { snapshots, opened, signal, report: new RunReport() };
}

/** Answers on this thread, which spares starting one. Numbers with digits of their own and JSON show as `#text`. */
export async function ask(text: string, topics: Topics) {
  const context = contextOf(topics);
  const query = parseQuery({ text });
  const { blocks, fields } = await loadFacts(query, context);
  const facts = new Facts();
  for (const block of blocks) facts.add(block);
  const { columns, rows } = answer(query, facts, fields);
  return {
    columns,
    names: columns.map(({ name }) => name),
    rows: rows.map((row) => row.map((cell) => (typeof cell === 'object' && cell ? `#${cellText(cell)}` : cell))),
    notices: context.report.notices,
    opened: context.opened,
  };
}
