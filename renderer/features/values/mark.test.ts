import { expect, it } from 'vitest';
import { markOf } from './mark.ts';

const marked = (text, shown, matchCase = false) =>
  markOf({ text, matchCase, regex: false, within: ['value'] }, 'value').exec(shown)?.[1];

it.each([
  ['MÜLLER', 'Müller'],
  ['MÜLLER', String.raw`M\u00fcller`],
  ['東京', String.raw`\u6771\u4EAC`],
  ['😀', String.raw`\ud83d\ude00`],
  ['a/b', String.raw`a\/b`],
  ['say "hi"', String.raw`say \"hi\"`],
  [String.raw`C:\new`, String.raw`C:\new`],
  [String.raw`C:\new`, String.raw`C:\\new`],
  ['"a": 1, "b"', '"a":1,"b"'],
  ['"a":1,"b"', '"a": 1,\n  "b"'],
])('marks %s where it is written %s', (text, written) => {
  expect(marked(text, `<${written}>`)).toBe(written);
});

it('keeps to the case of a letter, but not of its hex digits', () => {
  expect(marked('ü', String.raw`\u00dc \u00FC`, true)).toBe(String.raw`\u00FC`);
});

it('leaves other white space as it is', () => {
  expect(marked('a, b', 'a,b')).toBeUndefined();
});

it.each(['\\', 'ü'])('gives up on a long text of %s that nearly matches', (character) => {
  expect(marked(`${character.repeat(199)}!`, character.repeat(1000))).toBeUndefined();
});
