import { expect, it } from 'vitest';
import { arrange, fieldsIn, keyOf, withChange } from './arrange.ts';
import { gridColumns } from './columns.ts';
import { nextSort } from './sorting.ts';

const json = (text) => ({ kind: 'json', text });
const ROWS = [
  { cells: [1, json('{"id":9007199254740993,"tags":["x"]}'), 'z'] },
  { cells: [2, json('{"a b":1}'), 'y'] },
];
const key = (name, ...path) => keyOf({ name, nth: 0, path });

function arranged(settings, names = ['a', 'b', 'c']) {
  const columns = names.map((name) => ({ name, type: { kind: 'JSON' } }));
  return arrange(gridColumns({ kind: 'log' }, columns, ROWS), columns, ROWS, settings);
}
const names = (columns) => columns.filter(({ hidden }) => !hidden).map(({ name }) => name);

it('puts pinned columns first, and a new one after its usual neighbour', () => {
  expect(names(arranged({ order: [key('c'), key('a'), key('gone')] }))).toEqual(['c', 'a', 'b']);
  expect(names(arranged({ columns: [{ key: key('c'), pinned: true }] }))).toEqual(['c', 'a', 'b']);
});

it('tells apart columns of one name, and never hides them all', () => {
  const settings = { columns: [{ key: key('a'), hidden: true }] };
  expect(arranged(settings, ['a', 'a']).map(({ hidden }) => hidden)).toEqual([true, undefined]);
  expect(names(arranged(settings, ['a']))).toEqual(['a']);
});

it('expands fields at any depth, with every digit', () => {
  const fields = fieldsIn(arranged({})[1], ROWS);
  const columns = arranged({
    columns: [
      { key: key('b'), fields },
      { key: key('b', 'tags'), fields: ['0'] },
    ],
  });
  expect(names(columns)).toEqual(['a', 'b', 'b.id', 'b.tags', 'b.tags[0]', 'b["a b"]', 'c']);
  expect(columns.slice(2, 6).map((column) => column.display(ROWS[0]).text)).toEqual([
    '9007199254740993',
    '["x"]',
    'x',
    'missing',
  ]);
  expect(columns[4].ref).toEqual({ name: 'b', nth: 0, path: ['tags', '0'] });
});

it('saves nothing of a column that is as usual again', () => {
  expect(withChange(withChange({}, 'k', { pinned: true }), 'k', { pinned: false })).toEqual({ columns: [] });
});

it('sorts ascending, descending and then not at all', () => {
  const [a, b] = [{ name: 'a', nth: 0 }, { part: 'Key' }];
  const both = nextSort(nextSort([], a, false), b, true);
  expect(nextSort(both, a, true)).toEqual([
    { column: a, descending: true },
    { column: b, descending: false },
  ]);
  expect(nextSort(nextSort(both, b, false), b, false)).toEqual([]);
});
