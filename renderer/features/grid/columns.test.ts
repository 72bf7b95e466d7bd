import { afterEach, expect, it, vi } from 'vitest';
import { gridColumns } from './columns.ts';

const text = { name: 'a.b', type: { kind: 'STRING' } };
const time = { name: 'WINDOWSTART', type: { kind: 'BIGINT' }, role: 'time' };
const windowed = { kind: 'table', window: { sizeMs: 1000, advanceMs: 1000 } };
const shown = (cell, column = text) => gridColumns({ kind: 'table' }, [column], [])[0].display({ cells: [cell] });

afterEach(() => vi.unstubAllEnvs());

it.each([
  [undefined, 'missing', 'missing'],
  [null, 'null', 'NULL'],
  ['', 'empty', 'empty'],
  ['NULL', 'text', 'NULL'],
  ['0xff', 'text', '0xff'],
  [{ kind: 'bytes', hex: 'ff' }, 'bytes', '0xff'],
  [{ kind: 'number', text: '1.10' }, 'number', '1.10'],
  [false, 'boolean', 'false'],
  ['a\r\n\0', 'text', 'a␍↵␀'],
])('shows %j as %s', (cell, kind, text) => {
  expect(shown(cell)).toEqual({ kind, text });
});

it('cuts a huge value between characters, and says how much is left', () => {
  expect(shown(`a${'😀'.repeat(1000)}`)).toEqual({ kind: 'text', text: `a${'😀'.repeat(199)}`, omitted: 1602 });
});

it('shows times in the local zone, and what is no date as its number', () => {
  vi.stubEnv('TZ', 'Asia/Kolkata');
  expect(shown(1_700_000_000_120, time).text).toBe('2023-11-15 03:43:20.120');
  expect(shown(9e15, time).text).toBe('9000000000000000');
});

it('adds the window to a windowed table only when it selects no time', () => {
  expect(gridColumns(windowed, [text], []).map(({ name }) => name)).toEqual(['Window', 'a.b']);
  expect(gridColumns(windowed, [text, time], []).map(({ name }) => name)).toEqual(['a.b', 'WINDOWSTART']);
});

it('leaves out the position of rows that come from no record', () => {
  expect(gridColumns({ kind: 'log' }, [text], [{ cells: ['declared'] }]).map(({ name }) => name)).toEqual(['a.b']);
});

it('gives the spare room to a last column of long lines', () => {
  const fills = (line) =>
    gridColumns({ kind: 'log' }, [text, text], [{ cells: [line, line] }]).map(({ fills }) => fills);
  expect(fills('x'.repeat(100))).toEqual([undefined, true]);
  expect(fills('x')).toEqual([undefined, undefined]);
});

it("puts an event's data ahead of its id and metadata, and names its stream once", () => {
  const names = ['ROWSTREAM', 'ROWREVISION', 'ROWTYPE', 'ROWEVENTID', 'ROWMETADATA', 'total'];
  const row = { cells: ['order-1', 0, 'Placed', 'id', null, 5], origin: { timestamp: 1 } };
  const columns = gridColumns(
    { kind: 'log' },
    names.map((name) => ({ ...text, name })),
    [row],
  );
  expect(columns.map((column) => column.cell(row))).toEqual([1, 'order-1', 0, 'Placed', 5, 'id', null]);
});
