import { describe, expect, it } from 'vitest';
import { jsonLinesWriter } from './json-lines.ts';

const column = (name, discovered?) => ({ name, type: { kind: 'JSON' }, discovered });

describe('JSON lines', () => {
  it.each([
    [null, 'null'],
    [true, 'true'],
    ['a"\\\n\ud800é', '"a\\"\\\\\\n\\ud800é"'],
    [0.1, '0.1'],
    [-9007199254740991, '-9007199254740991'],
    [-0, '0'],
    [1e21, '1e+21'],
    ['plain', '"plain"'],
    [Number.NaN, '"NaN"'],
    [-Infinity, '"-Infinity"'],
    [{ kind: 'number', text: '9007199254740993.10' }, '9007199254740993.10'],
    [{ kind: 'json', text: '{"é":[1.0]}' }, '{"é":[1.0]}'],
    [{ kind: 'bytes', hex: '00ff' }, '{"$base64":"AP8="}'],
  ])('writes %j as %s', (cell, json) => {
    expect(jsonLinesWriter([column('v')])([{ cells: [cell] }]).toString()).toBe(`{"v":${json}}\n`);
  });

  it('keeps the order and spelling of columns that an object would not', () => {
    const write = jsonLinesWriter(['b', '2', '1', '__proto__', '"'].map((name) => column(name)));
    expect(write([{ cells: [1, 2, 3, 4, 5] }]).toString()).toBe('{"b":1,"2":2,"1":3,"__proto__":4,"\\"":5}\n');
  });

  it('leaves out a missing cell only where its column was discovered', () => {
    const write = jsonLinesWriter([column('a', true), column('b'), column('c', true)]);
    expect(write([{ cells: [] }, { cells: [null, 1, 2] }]).toString()).toBe('{"b":null}\n{"a":null,"b":1,"c":2}\n');
    expect(jsonLinesWriter([column('a', true)])([{ cells: [] }]).toString()).toBe('{}\n');
  });
});
