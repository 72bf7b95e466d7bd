import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { compareLines, fold } from './difference.ts';
import { highlight } from './highlight.ts';
import { schemaLines } from './schema-text.ts';
import { subjectsOfTopic } from './topic-subjects.ts';

describe('the layout of a schema', () => {
  it('gives each field a line, and keeps numbers, escapes and order as written', () => {
    const text = '{"2":"\\u00e9,]","1":{},"fields":[{"name":"a","default":9007199254740993},{"type":["null",1.10]}]}';
    expect(schemaLines({ type: 'AVRO', text })).toEqual([
      '{',
      '  "2": "\\u00e9,]",',
      '  "1": {},',
      '  "fields": [',
      '    { "name": "a", "default": 9007199254740993 },',
      '    { "type": ["null", 1.10] }',
      '  ]',
      '}',
    ]);
  });

  it('changes only white space, and highlighting nothing', () => {
    fc.assert(
      fc.property(fc.json(), (text) => {
        const lines = schemaLines({ type: 'JSON', text });
        expect(JSON.stringify(JSON.parse(lines.join('\n')))).toBe(JSON.stringify(JSON.parse(text)));
        for (const type of ['JSON', 'PROTOBUF'] as const) {
          expect(highlight(type, lines).map((pieces) => pieces.map((piece) => piece.text).join(''))).toEqual(lines);
        }
      }),
      { seed: 1 },
    );
  });

  it('marks a comment over several lines, and not a field that is named like a keyword', () => {
    const kinds = highlight('PROTOBUF', ['/* a', 'b */ string message = 1;']).map((line) =>
      line.flatMap(({ kind }) => kind ?? []),
    );
    expect(kinds).toEqual([['comment'], ['comment', 'type', 'number']]);
  });
});

describe('the difference between versions', () => {
  it('shows a new last field as one line, and folds what is far from it', () => {
    const same = Array.from({ length: 10 }, (_, n) => `field ${n},`);
    const lines = compareLines([...same, 'last'], [...same, 'last,', 'new']);
    expect(lines.slice(-2)).toEqual([{ before: 10, after: 10 }, { after: 11 }]);
    expect(fold(lines).map(({ folded, lines: inside }) => [folded, inside.length])).toEqual([
      [true, 8],
      [false, 4],
    ]);
  });
});

it("finds a topic's subjects, and not those of topics whose names begin alike", () => {
  const own = ['orders-value', 'orders-key', 'orders-acme.Refund', ':.staging:orders-value'];
  expect(subjectsOfTopic([...own, 'orders-eu-value', 'orders2-value', 'acme.Order'].sort(), 'orders')).toEqual(own);
});
