import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { csvWriter } from './csv.ts';

const named = (...names) => names.map((name) => ({ name, type: { kind: 'STRING' } }));
const csvRows = (rows, width) => csvWriter(named(...'xyz'.slice(0, width))).write(rows);

describe('CSV', () => {
  it.each([
    [null, ''],
    [undefined, ''],
    ['', '""'],
    ['null', 'null'],
    ['a,"b"\nc', '"a,""b""\nc"'],
    ['a\rb', '"a\rb"'],
    [false, 'false'],
    [-1.5, '-1.5'],
    [{ kind: 'number', text: '-9007199254740993.10' }, '-9007199254740993.10'],
    [{ kind: 'json', text: '{"a":[1.0,2]}' }, '"{""a"":[1.0,2]}"'],
    [{ kind: 'bytes', hex: '00ff' }, '0x00ff'],
    ['-12.50', '"-12.50"'],
    ['-1e-7', '"-1e-7"'],
    ['=1+1', "'=1+1"],
    ["'=A1", "''=A1"],
    ['  =1+1', "'  =1+1"],
    ['-1+A1', "'-1+A1"],
    ['-1\n=A1', `"'-1\n=A1"`],
    ['+A1', "'+A1"],
    ['@SUM(A1,A2)', `"'@SUM(A1,A2)"`],
    ['\tx', `"'\tx"`],
    ['＝A1', "'＝A1"],
  ])('writes %j as %j', (cell, field) => {
    expect(csvRows([{ cells: [1, cell] }], 2)).toBe(`1,${field}\r\n`);
  });

  it('treats names as it treats text', () => {
    expect(csvWriter(named('id', '=A1', 'a,b')).header).toBe(`id,'=A1,"a,b"\r\n`);
  });

  it('pads a row from before later columns were found', () => {
    expect(csvRows([{ cells: [1] }], 3)).toBe('1,,\r\n');
  });

  it('keeps a row whose only cell is null', () => {
    const text = csvRows([{ cells: ['a'] }, { cells: [null] }, { cells: [] }], 1);
    expect(parse(text, { skip_empty_lines: true })).toEqual([['a'], [''], ['']]);
  });

  it('is read back unchanged by another parser', () => {
    const text = fc.string({ unit: fc.constantFrom('a', 'é', '😀', ',', '"', '\n', ' ', "'", 'x\r') });
    const property = fc.property(fc.array(fc.tuple(text, text)), (table) => {
      const rows = table.map((cells) => ({ cells }));
      expect(parse(csvRows(rows, 2))).toEqual(table);
    });
    fc.assert(property, { seed: 1 });
  });
});
