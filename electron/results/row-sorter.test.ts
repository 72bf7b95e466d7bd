import fc from 'fast-check';
import { expect, it } from 'vitest';
import { compareBy } from './key-order.ts';
import { RowSorter } from './row-sorter.ts';
import { anyCell } from './testing/arbitraries.ts';

const COLUMNS = [{ name: 'a' }, { name: 'b' }];
/** Rows above a log's first have negative numbers. */
const FIRST = -3;

const spelled = fc
  .stringMatching(/^-?(0|[19][019]{0,2}|900719925474099[23])(\.[019]{1,3})?([eE][+-]?(0|1|2|12[4-9]|400|70000))?$/)
  .map((text) => ({ kind: 'number', text }));
const alike = fc.string({ unit: fc.constantFrom('\0', '~', '\x7f', '\x80', '\uffff', '😀'), maxLength: 3 });
const cell = fc.oneof(anyCell, spelled, spelled, alike, fc.integer({ min: -11, max: 11 }));

async function expectSorted(rows, directions) {
  const keys = directions.map((descending, column) => ({ column, descending, nullsFirst: false }));
  const sort = keys.map(({ column, descending }) => ({ column: { ...COLUMNS[column], nth: 0 }, descending }));
  const sorter = new RowSorter(sort, COLUMNS);
  for (const [at, cells] of rows.entries()) sorter.add({ cells }, FIRST + at);
  const order = await sorter.order(async () => {});
  sorter.close();
  const expected = [...rows.keys()].sort((a, b) => compareBy(keys, rows[a], rows[b]));
  expect(order.join()).toBe(expected.map((at) => FIRST + at).join());
  return sorter;
}

it('orders rows as their cells compare, in either direction', async () => {
  const rows = fc.array(fc.tuple(cell, cell), { maxLength: 120, size: 'max' });
  const directions = fc.array(fc.boolean(), { minLength: 1, maxLength: 2 });
  await fc.assert(
    fc.asyncProperty(rows, directions, async (...given) => void (await expectSorted(...given))),
    { seed: 1, numRuns: 150 },
  );
});

it('merges runs from its file, with values longer than a block', async () => {
  const cells = [...fc.sample(cell, { seed: 1, numRuns: 300 }), null];
  const long = 'é'.repeat(400_000);
  const rows = Array.from({ length: 3000 }, (_, at) => [cells[at % cells.length], at % 90 ? at % 7 : long + at]);
  expect((await expectSorted(rows, [true, false])).hasSpilled).toBe(true);
});
