import { describe, expect, it } from 'vitest';
import { cellText } from '../../shared/cell.ts';
import { memorySource } from '../engine/testing/memory-source.ts';
import { createStatement, insertStatement } from './forms.ts';
import { inferThrough } from './infer-source.ts';
import { inferByPrint } from './sample-print.ts';
import { serverWith, signal } from './testing/promoting.ts';

const AWKWARD = ` it's \`\${x}\`;\n-- `;

async function streamOf(type: string) {
  const server = await serverWith();
  await server.run(`CREATE STREAM s (\`size\` ${type}) WITH (KAFKA_TOPIC='s', VALUE_FORMAT='JSON', PARTITIONS=1);`);
  const [{ fields }] = (await server.state()).sources;
  const insert = (text) =>
    insertStatement({ name: 'S', kind: 'STREAM', fields: [{ ...fields[0], isKey: false, text }] });
  return { ...server, insert };
}

describe('an inserted row', () => {
  it.each([
    ['STRING', [null, '', AWKWARD], [null, '', AWKWARD]],
    ['BIGINT', ['9007199254740993', ' -9223372036854775808'], ['9007199254740993', '-9223372036854775808']],
    [
      'DECIMAL(30, 2)',
      ['1234567890123456789012345678.9', '-.5', '1e2'],
      ['1234567890123456789012345678.90', '-0.50', '100.00'],
    ],
    ['DECIMAL(25, 0)', ['1234567890123456789012345'], ['1234567890123456789012345']],
    ['DOUBLE', ['0.1', '-2e300'], ['0.1', '-2e+300']],
    ['BOOLEAN', ['TRUE', 'false'], ['true', 'false']],
    ['BYTES', ['0xCAFE', 'yv4='], ['0xcafe', '0xcafe']],
    ['TIMESTAMP', ['2025-01-31T09:30:00.120+02:00'], [expect.stringMatching(/^2025-01-31T07:30:00.120/)]],
    ['DATE', ['2024-02-29'], ['2024-02-29']],
    ['ARRAY<BIGINT>', ['[1, 9007199254740993, null]', '[]'], ['[1,9007199254740993,null]', '[]']],
    ['MAP<STRING, DOUBLE>', ['{"a": 1, "b": 2.5}', '{}'], [expect.stringMatching(/^\{"a":1(\.0)?,"b":2.5\}$/), '{}']],
    ['STRUCT<`end` INT, `TO` ARRAY<STRING>>', ['{"to": ["x"]}'], ['{"end":null,"TO":["x"]}']],
  ])('holds just what was typed for a %s', async (type, typed, expected) => {
    const { insert, run, read } = await streamOf(type);
    for (const text of typed) await run(insert(text).text);
    const { rows } = await read('SELECT * FROM s;');
    expect(rows.map(([cell]) => (cell === null ? null : cellText(cell)))).toEqual(expected);
  });

  const decimal = { kind: 'DECIMAL', digits: { precision: 4, scale: 2 } };
  it.each([
    [{ kind: 'INT' }, '2147483648', 'to 2147483647'],
    [{ kind: 'BIGINT' }, '1.5', 'a whole number'],
    [decimal, '1.005', '2 after it'],
    [decimal, '100', '2 digits before'],
    [{ kind: 'DOUBLE' }, '1) --', 'a number'],
    [{ kind: 'DATE' }, '2025-02-30', 'a date'],
    [{ kind: 'TIMESTAMP' }, '2025-01-01T00:00:00.0001', 'whole milliseconds'],
    [{ kind: 'BYTES' }, '0xABC', 'pairs of hex digits'],
    [{ kind: 'ARRAY', element: { kind: 'INT' } }, '[1, "a"]', '[1] must be a whole number'],
    [{ kind: 'ARRAY', element: { kind: 'INT' } }, '[1', 'Correct the JSON'],
    [{ kind: 'STRUCT', fields: [{ name: 'A', type: decimal }] }, '{"b": 1}', 'not "b"'],
  ])('refuses for a %j the text %s', (type, text, error) => {
    const fields = [
      { name: 'K', type: { kind: 'INT' }, isKey: true, text: null },
      { name: 'V', type, isKey: false, text },
    ];
    expect(insertStatement({ name: 'T', kind: 'TABLE', fields })).toEqual({
      fieldErrors: ["A table's row needs its key.", expect.stringContaining(error)],
    });
  });
});

describe('a source over a topic', () => {
  const RECORDS = [
    { key: 'a', value: '{"id":9007199254740993,"at":"2025-01-01T00:00:00Z",\n"Pay":{"end":1.50,"tags":["x"]}}' },
    { key: 'b, c', value: '{"id":2,"at":"2025-01-01T00:00:01Z","Pay":{"end":2.25,"tags":[]}}' },
  ];
  const sampled = () => inferThrough({ topic: 't', through: 'Local' }, memorySource(RECORDS).source, signal);

  it('is inferred alike through Kafka and by PRINT, and reads the records as they are', async () => {
    const { client, double, run, read } = await serverWith(RECORDS);
    const { draft, times } = await inferByPrint(client, 't', signal);
    expect(draft).toEqual((await sampled()).draft);
    await expect.poll(() => double.openQueries).toEqual([]);
    await run(createStatement({ ...draft, timestamp: times[0].column, timestampFormat: times[0].format }).text);
    const { rows } = await read('SELECT ROWTIME, ROWKEY, `id`, `Pay`->`end` FROM t;');
    expect(rows[0].map(cellText)).toEqual(['1735689600000', 'a', '9007199254740993', '1.50']);
  });

  it("leaves the columns to the server's registry where PRINT names a schema's format", async () => {
    const lines = [
      'Key format: KAFKA_INT or KAFKA_STRING',
      'Value format: AVRO',
      'rowtime: N/A, key: 7, value: {"a": 1}, partition: 0',
    ];
    const batches = (async function* () {
      yield { rows: lines.map((line) => [line]) };
    })();
    const { draft } = await inferByPrint({ query: async () => ({ batches, close: async () => {} }) }, 'a.b', signal);
    expect(createStatement(draft).text).toBe(
      "CREATE STREAM A_B (\n  ROWKEY INT KEY\n)\nWITH (KAFKA_TOPIC='a.b', KEY_FORMAT='KAFKA', VALUE_FORMAT='AVRO');",
    );
  });

  it.each([
    [{ name: 'a b' }, { error: expect.stringContaining('needs backquotes') }],
    [
      { kind: 'TABLE', columns: [{ name: 'a', type: 'INT', isKey: false }] },
      { error: 'A table needs a PRIMARY KEY column.' },
    ],
    [{ valueFormat: 'KAFKA' }, { error: expect.stringContaining('one column only') }],
    [
      {
        columns: [
          { name: '', type: 'INT', isKey: false },
          { name: 'a', type: 'TEXT', isKey: false },
          { name: 'b', type: 'INT) + (1', isKey: false },
        ],
      },
      { fieldErrors: ['Enter a name.', expect.stringContaining('STRING'), expect.stringContaining('Enter a type')] },
    ],
  ])('is refused with %j', async (change, expected) => {
    const statement = createStatement({ ...(await sampled()).draft, ...change });
    expect(statement).toMatchObject(expected);
    expect(statement.text).toBeUndefined();
  });
});
