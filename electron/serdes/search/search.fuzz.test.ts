import fc from 'fast-check';
import { expect, it } from 'vitest';
import { fuzzing } from '../../../shared/testing/fuzz.ts';
import { spellingOf } from '../testing/json-texts.ts';
import { ByteSearch } from './byte-search.ts';
import { caselessFinders, casesOf } from './cases.ts';
import { escapedTextFinder, escapeFinder } from './escapes.ts';
import { textFinders } from './finders.ts';
import { Sampler } from './sampler.ts';

const textOf = (units, minLength, maxLength) =>
  fc.string({ unit: fc.constantFrom(...units), minLength, maxLength, size: 'max' });
const among = (parts, filler) =>
  fc.array(fc.oneof(parts, filler), { size: 'max', maxLength: 30 }).map((each) => each.join(''));

/** Each place from which a search is asked, and what it should then find. */
function expectFinds(text, find, isAt) {
  const bytes = Buffer.from(text);
  const expected = [];
  for (let at = bytes.length; at >= 0; at--)
    expected[at] = at === bytes.length || isAt(bytes, at) ? at : expected[at + 1];
  expect(expected.map((_, from) => find(bytes, from))).toEqual(expected);
}

it('samples its way to the first of any needles', () => {
  const cases = fc
    .array(textOf('abA', 1, 12), { minLength: 1, maxLength: 3 })
    .chain((needles) => fc.tuple(fc.constant(needles), among(fc.constantFrom(...needles), textOf('abAx', 0, 20))));
  const property = fc.property(cases, fc.boolean(), ([needles, text], folds) => {
    const sampler = new Sampler(
      needles.map((needle) => Buffer.from(needle)),
      folds ? 0x20 : 0,
    );
    const fold = (each) => (folds ? each.toLowerCase() : each);
    expectFinds(
      text,
      (bytes, from) => sampler.find(bytes, from, bytes.length),
      (_, at) => needles.some((needle) => fold(text).startsWith(fold(needle), at)),
    );
  });
  fc.assert(property, fuzzing(200));
});

it('finds the escapes of some characters among those of others', () => {
  const escapes = fc.constantFrom(
    '\\u006a',
    '\\u006A',
    '\\u00eA',
    '\\u006b',
    '\\u914d',
    '\\u914d\\u914d',
    '\\n',
    '\\u',
  );
  const property = fc.property(among(escapes, fc.constantFrom('', 'x', '006a', 'x'.repeat(600))), (text) => {
    const search = new ByteSearch([escapeFinder('jê')]);
    expectFinds(
      text,
      (bytes, from) => search.nextFrom(bytes, from),
      (_, at) => /^\\u00(6a|ea)/i.test(text.slice(at, at + 6)),
    );
  });
  fc.assert(property, fuzzing(30));
});

it('finds a text in the record that holds it, as it is or in any case', () => {
  const units = ['k', 'K', '\u212a', 'р', 'Р', 'ß', 'ẞ', 'é', 'É', '1'];
  const cases = textOf(units, 1, 6).chain((text) =>
    fc.tuple(
      fc.constant(text),
      among(fc.constantFrom(text, text.toLowerCase(), text.toUpperCase()), textOf(units, 0, 3)),
    ),
  );
  const property = fc.property(cases, textOf([...units, 'x'], 0, 400), ([text, record], typical) => {
    const bytes = Buffer.from(record);
    const finds = (finders) => new ByteSearch(finders).nextFrom(bytes, 0) < bytes.length;
    fc.pre(new RegExp(text, 'iu').test(record));
    expect(finds(caselessFinders([text]))).toBe(true);
    expect(finds(textFinders([text], Buffer.from(typical))) || !record.includes(text)).toBe(true);
  });
  fc.assert(property, fuzzing(100));
});

it('finds a text that has escapes in it, and no record that has only some of its letters', () => {
  const units = ['k', 'K', '\u212a', 'р', 'Р', '😀', '😁'];
  const cases = textOf(units, 1, 3).chain((text) =>
    fc.tuple(
      fc.constant(text),
      among(fc.constant(text), textOf(units, 0, 2))
        .map((each) => [...each].slice(0, 8).join(''))
        .chain(spellingOf),
    ),
  );
  const property = fc.property(cases, fc.boolean(), ([text, json], caseless) => {
    const sought = new RegExp(text, caseless ? 'iu' : 'u');
    const bytes = Buffer.from(json);
    const isFound = escapedTextFinder([text], caseless ? casesOf : undefined)(bytes, 0) < bytes.length;
    if (isFound || !sought.test(json)) expect(isFound).toBe(sought.test(JSON.parse(json)));
  });
  fc.assert(property, fuzzing(300));
});
