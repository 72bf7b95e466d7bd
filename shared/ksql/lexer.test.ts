import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { tokenize } from './lexer.ts';

const tokensOf = (text) => tokenize(text).map(({ kind, span }) => `${kind} ${text.slice(span.start, span.end)}`);

describe('tokenize', () => {
  it.each([
    ['sElEcT größe', ['keyword sElEcT', 'identifier größe']],
    ['a varchar, Map', ['identifier a', 'type varchar', 'punctuation ,', 'type Map']],
    ['a->from.time', ['identifier a', 'operator ->', 'identifier from', 'punctuation .', 'identifier time']],
    [
      'drop type t; select type',
      ['keyword drop', 'keyword type', 'identifier t', 'punctuation ;', 'keyword select', 'identifier type'],
    ],
    ['table (source)', ['keyword table', 'punctuation (', 'identifier source', 'punctuation )']],
    [`a_\${b}\${c}d $`, [`identifier a_\${b}\${c}d`, 'invalid $']],
    ['day 1 day', ['identifier day', 'number 1', 'keyword day']],
    ["'it''s' '\\'", ["string 'it''s'", "string '\\'"]],
    ['`a``b` "c""d"', ['quotedIdentifier `a``b`', 'quotedIdentifier "c""d"']],
    ['1. .5 1.5e-3 1E5 1st', ['number 1.', 'number .5', 'number 1.5e-3', 'number 1E5', 'identifier 1st']],
    ['<><=||-', ['operator <>', 'operator <=', 'operator ||', 'operator -']],
    ["-- it's\r\n/* a\n; */ /*/ x", ["comment -- it's", 'comment /* a\n; */', 'comment /*/ x']],
    ["😀? 'open''", ['invalid 😀', 'invalid ?', "string 'open''"]],
  ])('reads %j', (text, expected) => {
    expect(tokensOf(text)).toEqual(expected);
  });

  it('covers all but the white space of any text, in order', () => {
    const text = fc.oneof(fc.string({ unit: 'binary' }), fc.string({ unit: fc.constantFrom(...'\'"`-/*\n .e1') }));
    fc.assert(
      fc.property(text, (text) => {
        let position = 0;
        for (const { span } of tokenize(text)) {
          expect(span.start).toBeGreaterThanOrEqual(position);
          expect(text.slice(position, span.start).trim()).toBe('');
          position = span.end;
        }
        expect(text.slice(position).trim()).toBe('');
      }),
      { seed: 1, numRuns: 500 },
    );
  });
});
