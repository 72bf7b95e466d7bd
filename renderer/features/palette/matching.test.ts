import { expect, it } from 'vitest';
import { matching } from './matching.ts';

const ITEMS = [
  { group: 'Commands', label: 'Reorder columns' },
  { group: 'Topics', label: 'failed-orders', detail: 'Production' },
  { group: 'Topics', label: 'orders.v2', detail: 'Staging' },
  { group: 'Topics', label: 'orders', detail: 'Production' },
];

const labels = (text) => matching(ITEMS, text, 10).flatMap(({ items }) => items.map(({ label }) => label));

it.each([
  ['', ['Reorder columns', 'failed-orders', 'orders.v2', 'orders']],
  ['ORDERS', ['orders', 'orders.v2', 'failed-orders']],
  ['order', ['orders.v2', 'orders', 'failed-orders', 'Reorder columns']],
  [' prod  orders ', ['failed-orders', 'orders']],
  ['commands', ['Reorder columns']],
  ['.*', []],
])('finds "%s", the best match first', (text, found) => {
  expect(labels(text)).toEqual(found);
});

it('counts what a full group leaves out', () => {
  expect(matching(ITEMS, 'orders', 1)).toEqual([{ name: 'Topics', items: [ITEMS[3]], more: 2 }]);
});
