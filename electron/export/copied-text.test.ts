import { expect, it } from 'vitest';
import { lowerLimit } from '../results/testing/limits.ts';
import { copiedText } from './copied-text.ts';

const { signal } = new AbortController();
const columns = [
  { name: 'id', type: { kind: 'BIGINT' } },
  { name: 'id', type: { kind: 'STRING' } },
];
const rows = [
  [{ kind: 'number', text: '9007199254740993' }, 'a|b\n<i>'],
  [null, '=A1'],
].map((cells) => ({ cells }));
const copy = (layout) => copiedText({ columns, rowCount: rows.length, batches: [rows] }, layout, signal);

it.each([
  [{ format: 'tsv' }, `9007199254740993\t"a|b\n<i>"\n\t'=A1`],
  [{ format: 'tsv', header: true }, `id\tid\n9007199254740993\t"a|b\n<i>"\n\t'=A1`],
  [{ format: 'json' }, '[\n  {"id":9007199254740993,"id_2":"a|b\\n<i>"},\n  {"id":null,"id_2":"=A1"}\n]'],
  [{ format: 'markdown' }, '| id | id |\n| ---: | --- |\n| 9007199254740993 | a\\|b<br>\\<i> |\n| *null* | =A1 |'],
])('copies as %j', async (layout, text) => {
  expect(await copy(layout)).toEqual({ text, rows: 2 });
});

it.each(['copiedRows', 'copiedText'])('is refused past the limit on %s', async (limit) => {
  lowerLimit(limit, 1);
  await expect(copy({ format: 'tsv' })).rejects.toMatchObject({ code: 'LIMIT' });
});
