import fc from 'fast-check';
import { expect, it } from 'vitest';
import { cellText } from '../../../shared/cell.ts';
import { fuzzing } from '../../../shared/testing/fuzz.ts';
import { damaged, jsonObjectText, parsedObject } from '../testing/json-texts.ts';
import { FieldTree } from './fields.ts';
import { JsonScanner } from './scanner.ts';
import { unescapeInto } from './strings.ts';
import { readCell } from './tokens.ts';

const SETTINGS = fuzzing(1000);

/** One scanner for many records, each set among bytes that would continue it. */
function reader(...names) {
  const tree = new FieldTree(false);
  const field = tree.want(names.map((text) => ({ text, exact: true })));
  const scanner = new JsonScanner(tree);
  return (record) => {
    const bytes = Buffer.concat([Buffer.from('{"'), Buffer.from(record), Buffer.from('1":1}"}]}')]);
    const fault = scanner.scan(bytes, 2, 2 + Buffer.byteLength(record));
    const slot = fault ? -1 : scanner.find(field);
    return { fault, cell: slot < 0 ? undefined : readCell(scanner.json, scanner.start(slot), scanner.end(slot)) };
  };
}

it('agrees with JSON.parse on whole and damaged records', () => {
  const read = reader('a', 'b');
  const property = fc.property(damaged(jsonObjectText), (bytes) => {
    const expected = parsedObject(bytes);
    const { fault, cell } = read(bytes);
    expect(fault === undefined).toBe(expected !== undefined);
    expect(typeof cell === 'object' && cell !== null ? JSON.parse(cell.text) : cell).toEqual(expected?.a?.b);
  });
  fc.assert(property, SETTINGS);
});

it('takes exactly the text that is UTF-8', () => {
  const read = reader('a');
  const edges = [0x41, 0x80, 0x8f, 0x90, 0x9f, 0xa0, 0xbf, 0xc2];
  const tails = edges.flatMap((second) => [0, 1, 2, 3].map((more) => [second, ...Array(more).fill(0xbf)]));
  const wrong = [];
  for (let first = 0x80; first <= 0xff; first++) {
    for (const tail of [[], ...tails]) {
      const record = Buffer.from([...Buffer.from('{"b":"'), first, ...tail, ...Buffer.from('"}')]);
      if ((read(record).fault === undefined) !== (parsedObject(record) !== undefined))
        wrong.push(record.toString('hex'));
    }
  }
  expect(wrong).toEqual([]);
});

it('unescapes text as JSON.parse does, short of surrogates', () => {
  const unescaped = (text) => {
    const source = Buffer.from(text);
    const target = Buffer.alloc(source.length);
    const end = unescapeInto(target, 0, source, 0, source.length);
    return end && target.toString('utf8', 0, end);
  };
  const text = String.raw`é🎁\"\\\/\b\f\n\r\t\u0000\u007F\u0080\u07ff\u0800\uD7FF\ue000\uffff.`;
  expect(unescaped(text)).toBe(JSON.parse(`"${text}"`));
  expect(unescaped(String.raw`\ud83c\udf81`)).toBeUndefined();
});

it("keeps every number's digits", () => {
  const read = reader('a');
  const numbers = fc.stringMatching(/^-?(0|[1-9]\d{0,24})(\.0{0,8}\d{1,18})?([eE][+-]?\d{1,3})?$/);
  fc.assert(
    fc.property(numbers, (text) => cellText(read(`{"a":${text}}`).cell) === text),
    SETTINGS,
  );
  for (const text of ['-0', '0.0', '100', '0.0000001', '1e+21'])
    expect(cellText(read(`{"a":${text}}`).cell)).toBe(text);
});

it('finds a name that is spelt with escapes, and takes the last of two', () => {
  expect(reader('a')('{"a":1,"\\u0061":2}').cell).toBe(2);
  expect(reader('a', 'b')('{"a":{"b":1},"a":{}}').cell).toBeUndefined();
});

it.each([
  ['', 'The value is empty.'],
  ['{"a":"x', 'Invalid JSON: it ends too early.'],
  ['{"a":01}', 'Invalid JSON: unexpected "1" at byte 7.'],
  ['null', 'The value is JSON, but not an object.'],
  [Buffer.from('{"a":"\xff"}', 'latin1'), 'The value is not valid UTF-8.'],
  [`{"a":${'['.repeat(100_000)}`, 'The value is past the limit on JSON nesting (500 levels).'],
])('names the fault in case %#', (record, fault) => {
  expect(reader('a')(record).fault).toBe(fault);
});
