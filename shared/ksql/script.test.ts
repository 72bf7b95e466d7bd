import { describe, expect, it } from 'vitest';
import { splitStatements, statementAt } from './script.ts';

const split = (text, within?) => splitStatements(text, within).map(({ start, end }) => text.slice(start, end));

describe('splitStatements', () => {
  it.each([
    ['a; b', ['a;', 'b']],
    [' ;; -- note;\n /* ; */ ;', []],
    ['-- first\na /* ; */ b; -- last', ['a /* ; */ b;']],
    ['a \';\' ";" `;`; b -- c', ['a \';\' ";" `;`;', 'b']],
    ["a; b 'open; c", ['a;', "b 'open; c"]],
    ['a; /* open; b', ['a;', '/* open; b']],
    ['\uFEFFa;\r\nb;\r\n', ['a;', 'b;']],
  ])('splits %j', (text, expected) => {
    expect(split(text)).toEqual(expected);
  });

  it('reads only the selection', () => {
    expect(split('one; two; three;', { start: 5, end: 13 })).toEqual(['two;', 'thr']);
  });
});

describe('statementAt', () => {
  it.each([
    ['o|ne; two;', 'one;'],
    ['one;|two;', 'one;'],
    ['one; |two;', 'two;'],
    ['one;  |\ntwo;', 'one;'],
    ['one; -- note|\r\ntwo;', 'one;'],
    ['one;\n|\ntwo;', 'one;'],
    ['one;\n|  two;', 'two;'],
    ['one;\n-- about| two\ntwo;', 'two;'],
    ['one;\n-- about two\n|\ntwo;', 'two;'],
    ['one\n|\nmore; two;', 'one\n\nmore;'],
    ['|\none;', 'one;'],
    ['one; two\n\n|', 'two'],
    ['-- nothing|', undefined],
  ])('picks from %j', (marked, expected) => {
    const text = marked.replace('|', '');
    const span = statementAt(text, marked.indexOf('|'));
    expect(span && text.slice(span.start, span.end)).toBe(expected);
  });
});
