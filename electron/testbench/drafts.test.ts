import { describe, expect, it } from 'vitest';
import { printDraft, readDraft, recordErrors, toDraft } from './drafts.ts';

const FILE = `{
  "comments": ["Kept, like 1.10",1.10],
  "tests": [
    {
      "name": "keeps \\"digits\\"",
      "owner": {"team":"billing"},
      "statements": [
        "-- First; the stream\\nCREATE STREAM s WITH (KAFKA_TOPIC='a;b');",
        "\\nSELECT * FROM s; -- done\\n"
      ],
      "inputs": [
        {"topic":"a;b","key":9007199254740993,"value":{"2":1.50,"1":"é\\n"},"headers":[{"KEY":"h","VALUE":null}]},
        {"topic":"a;b","value":null}
      ],
      "outputs": []
    },
    {
      "name": "is refused",
      "statements": [
        "SELECT"
      ],
      "inputs": [],
      "outputs": [],
      "expectedException": {"message":"why"}
    }
  ]
}
`;

describe('a test file in a tab', () => {
  it('is saved as it was opened', () => {
    expect(printDraft(toDraft(FILE))).toBe(FILE);
  });

  it('gives each key and value as written', () => {
    const [first, second] = toDraft(FILE).cases.map(readDraft);
    expect(first.inputs).toEqual([
      { topic: 'a;b', key: '9007199254740993', value: '{"2":1.50,"1":"é\\n"}', headers: [['h', null]] },
      { topic: 'a;b', key: 'null', value: 'null' },
    ]);
    expect([first.expectsRefusal, second.expectsRefusal]).toEqual([false, true]);
  });

  it('ends a statement that another follows', () => {
    const { cases } = toDraft('{"tests": [{"statements": ["DROP STREAM a -- gone", "DROP STREAM b"]}]}');
    expect(cases[0]).toMatchObject({ name: 'Case 1', statements: 'DROP STREAM a; -- gone\nDROP STREAM b' });
  });

  it('opens with a wrong record, and is not saved with it', () => {
    const draft = toDraft(
      '{"tests": [{"name": "n", "statements": [], "inputs": [{"topic": "t", "value": 1}, {"value": 1}]}]}',
    );
    expect(() => printDraft(draft)).toThrow('Line 2 of the input records of "n": A record needs a "topic"');
  });

  it.each([
    ['{"topic": "é😀", "value": nope}', 'n', 'Invalid JSON: unexpected "n".'],
    ['{"topic": "t", "value": 1', '1', 'Invalid JSON: it ends too early.'],
    ['{"topic": "t", "value": 1},', ',', 'Invalid JSON: unexpected ",".'],
    ['[1]', '[1]', 'A record must be a JSON object.'],
    ['{"topic": 7, "value": 1}', '7', 'A record needs a "topic", as a string.'],
    ['{"topic": "t"}', '{"topic": "t"}', 'A record needs a "value".'],
    ['{"topic": "é", "value": 1, "time": 25}', '25', 'A record has no field "time".'],
    [
      '{"topic": "t", "value": 1, "timestamp": 1.5}',
      '1.5',
      'A time must be a whole number of milliseconds since 1970.',
    ],
    ['{"topic": "t", "value": 1, "window": {"start": 1}}', '{"start": 1}', 'A window needs a "start" and an "end".'],
    [
      '{"topic": "t", "value": 1, "headers": [{"KEY": "k", "VALUE": "a b"}]}',
      '"a b"',
      "A header's value must be base64 or null.",
    ],
  ])('marks the fault in %s', (line, place, cause) => {
    const text = `{"topic": "é", "value": 1}\n\n${line}\n`;
    expect(recordErrors(text).map(({ span, message }) => [text.slice(span.start, span.end), message])).toEqual([
      [place, cause],
    ]);
  });
});
