import fc from 'fast-check';
import { expect, it } from 'vitest';
import { cellText } from '../../../shared/cell.ts';
import { RiffleError } from '../../../shared/errors.ts';
import { fuzzing } from '../../../shared/testing/fuzz.ts';
import { RunReport } from '../../results/run-report.ts';
import { damaged, JSON_PIECES, strictJson } from '../../serdes/testing/damage.ts';
import { showAnswer } from './ad-hoc.ts';
import { readChunk } from './chunks.ts';
import { RowReader } from './row-reader.ts';

const COLUMNS = [
  { name: 's', type: { kind: 'STRING' } },
  { name: 'd', type: { kind: 'DOUBLE' } },
  { name: 'b', type: { kind: 'BYTES' } },
  { name: 'r', type: { kind: 'ARRAY', element: { kind: 'STRUCT', fields: [{ name: 'x', type: { kind: 'INT' } }] } } },
];
const row = fc.record(
  {
    s: fc.string({ unit: 'binary' }),
    d: fc.double({ noNaN: true, noDefaultInfinity: true }),
    b: fc.array(fc.nat(255), { maxLength: 4 }),
    r: fc.array(fc.record({ x: fc.integer() }), { maxLength: 2 }),
  },
  { noNullPrototype: true },
);

function plain(cell) {
  if (cell?.kind === 'bytes') return [...Buffer.from(cell.hex, 'hex')];
  return typeof cell === 'object' && cell ? JSON.parse(cellText(cell)) : cell;
}

/** A NULL may be written or left out. */
const text = (value) => JSON.stringify(value, (_, each) => each ?? undefined);

function changesIn(bytes) {
  const [reader, changes] = [new RowReader(COLUMNS), []];
  const take = (kind, json, start) => {
    const end = reader.read(json, start);
    changes.push([kind, reader.cells.map(plain)]);
    return end;
  };
  readChunk(bytes, { take, flush() {} });
  return changes;
}

it('gives of a damaged chunk just the changes that it spells, or a clear error', () => {
  const change = fc.oneof(fc.record({ insert: row }), fc.record({ delete: row }));
  const chunk = fc
    .array(change, { maxLength: 3 })
    .map((all) => Buffer.from(JSON.stringify({ sequence_number: 0, json_data: all })));
  fc.assert(
    fc.property(damaged(chunk, JSON_PIECES), (bytes) => {
      let changes;
      try {
        changes = changesIn(bytes);
      } catch (error) {
        return void expect(error).toBeInstanceOf(RiffleError);
      }
      const spelt = strictJson(bytes).json_data ?? [];
      // JSON.parse keeps only the last of two members with one name.
      fc.pre(
        spelt.length === changes.length || /"(insert|delete)":.*\},"(insert|delete)"/s.test(bytes.toString()) === false,
      );
      const expected = spelt
        .map(Object.entries)
        .map(([[kind, values]]) => [kind, COLUMNS.map(({ name }) => values[name])]);
      expect(text(changes)).toBe(text(expected));
    }),
    fuzzing(1500),
  );
});

it.each([
  '{"sequence_number":0,"json_dota":[{"insert":{}}]}',
  '{"sequence_number":0,"text_data":"a,1"}',
  '{"sequence_number":0,"json_data":0}',
  '{"sequence_number":0,"json_data":[{}]}',
  '{"sequence_number":0.5}',
])('takes %s for no heartbeat', (chunk) => {
  expect(() => changesIn(Buffer.from(chunk))).toThrow('cannot read');
});

it('gives of a damaged answer only rows that it spells, or a clear error', async () => {
  const answer = row.map((each) => Buffer.from(JSON.stringify(each)));
  await fc.assert(
    fc.asyncProperty(damaged(answer, JSON_PIECES), async (bytes) => {
      let [names, rows] = [[], []];
      const sink = {
        begin() {},
        ready() {},
        setColumns: (all) => (names = all.map(({ name }) => name)),
        append: (more) => rows.push(...more),
      };
      const error = await showAnswer([bytes], { sink, report: new RunReport() }).catch((thrown) => thrown);
      if (error) return void expect(error).toBeInstanceOf(RiffleError);
      if (rows.length !== 1) return;
      expect(text(Object.fromEntries(rows[0].cells.map((cell, at) => [names[at], plain(cell)])))).toBe(
        text(strictJson(bytes)),
      );
    }),
    fuzzing(1000),
  );
});
