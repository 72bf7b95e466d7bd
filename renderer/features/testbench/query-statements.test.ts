import { describe, expect, it } from 'vitest';
import { standaloneStatements } from './query-statements.ts';

const saved = [
  { kind: 'STREAM', name: 'RAW', text: "CREATE STREAM raw WITH (KAFKA_TOPIC='t');" },
  { kind: 'STREAM', name: 'UNUSED', text: 'CREATE STREAM unused AS SELECT * FROM raw;' },
  { kind: 'STREAM', name: 'BIG', text: 'CREATE STREAM big AS SELECT * FROM raw WHERE n > 9;' },
];

describe("a query's statements, for a test", () => {
  it('come after the saved declarations that they rest on', () => {
    expect(standaloneStatements({ text: 'SELECT * FROM `BIG`;' }, saved).split('\n\n')).toEqual([
      saved[0].text,
      saved[2].text,
      'SELECT * FROM `BIG`;',
    ]);
  });

  it('keep their own declaration of a name, and leave out other queries', () => {
    const text = 'SELECT 1 FROM raw; create stream Big AS SELECT * FROM x; SELECT 2 FROM big; SELECT 3 FROM big;';
    const span = { start: text.indexOf('SELECT 2'), end: text.indexOf(' SELECT 3') };
    expect(standaloneStatements({ text, span }, saved)).toBe(
      'create stream Big AS SELECT * FROM x;\n\nSELECT 2 FROM big;',
    );
  });
});
