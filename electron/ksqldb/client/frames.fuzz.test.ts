import fc from 'fast-check';
import { expect, it } from 'vitest';
import { cellText } from '../../../shared/cell.ts';
import { RiffleError } from '../../../shared/errors.ts';
import { fuzzing } from '../../../shared/testing/fuzz.ts';
import { damaged, JSON_PIECES, linesOf, strictJson } from '../../serdes/testing/damage.ts';
import { FrameReader } from './frames.ts';
import { header, row } from './testing/scripted.ts';

const plain = (cell) => JSON.stringify(typeof cell === 'object' && cell ? JSON.parse(cellText(cell)) : cell);

function read(bytes) {
  const reader = new FrameReader();
  const { rows, tombstones } = reader.read(Buffer.from(bytes));
  const { ending, header } = reader;
  if (ending?.kind === 'unreadable') expect(ending.error).toBeInstanceOf(RiffleError);
  for (const cells of rows) expect(cells).toHaveLength(header.columns.length);
  return { rows, tombstones, ending };
}

it('gives of a damaged reply the rows that its lines spell, and all of them if it ends well', () => {
  const values = fc.tuple(fc.string({ unit: 'binary' }), fc.integer(), fc.array(fc.option(fc.boolean())));
  const start = Buffer.from(header('`S` STRING, `N` BIGINT, `A` ARRAY<BOOLEAN>'));
  const frames = fc
    .array(values, { maxLength: 4 })
    .map((all) =>
      Buffer.from(
        `${all.map((each) => row(JSON.stringify(each).slice(1, -1))).join('')}{"finalMessage":"Query Completed"}]\n`,
      ),
    );
  fc.assert(
    fc.property(damaged(frames, [...JSON_PIECES, '},"tombstone":true']), (bytes) => {
      const { rows, ending } = read(Buffer.concat([start, bytes]));
      const spelt = [];
      let isSound = true;
      for (const line of linesOf(bytes)) {
        const text = line.toString('latin1').replace(/[\0- ]+$/, '');
        const inner = text.replace(/[,\]]$/, '');
        const frame = /^[ \t\r]*$/.test(inner) ? {} : strictJson(Buffer.from(inner, 'latin1'));
        isSound = frame !== undefined;
        if (frame?.row) spelt.push(frame.row.columns?.map?.((each) => JSON.stringify(each)));
        if (!isSound || frame?.finalMessage != null || text.endsWith(']')) break;
      }
      expect(rows.map((cells) => cells.map(plain))).toEqual(spelt.slice(0, rows.length));
      if (ending?.kind === 'end') expect([isSound, rows.length]).toEqual([true, spelt.length]);
    }),
    fuzzing(1500),
  );
});

it('makes small cells of JSON, or a clear error, of any value under any damaged header', () => {
  const { type } = fc.letrec((tie) => ({
    type: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom('DOUBLE', 'BYTES', 'TIME', 'DATE', 'TIMESTAMP', 'DECIMAL(4, 2)', 'DECIMAL(4, 400000000)'),
      tie('type').map((inner) => `ARRAY<${inner}>`),
      fc.tuple(tie('type'), tie('type')).map((pair) => `MAP<${pair}>`),
      tie('type').map((inner) => `STRUCT<\`a\` ${inner}>`),
    ),
  }));
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom('1', '-1.5', '1e20', '1E999999999', '1e-999', '"NaN"', '"AP8="', '"09:05"', '""', 'null', 'true'),
      fc.array(tie('value'), { maxLength: 2 }).map((all) => `[${all}]`),
      tie('value').map((inner) => `{"a":${inner}}`),
    ),
  }));
  const schema = damaged(
    type.map((each) => Buffer.from(`\`C\` ${each}`)),
    ['`', '<', '>', ',', '(', "'", '/*', 'ARRAY<'],
  );
  fc.assert(
    fc.property(schema, value, (columns, written) => {
      for (const [cell] of read(header(columns.toString()) + row(written)).rows) {
        if (cell?.kind !== 'json') continue;
        expect(cell.text.length).toBeLessThan(20_000);
        JSON.parse(cell.text);
      }
    }),
    fuzzing(300),
  );
});

it.each(['DECIMAL(4, 400000000)', `${'ARRAY<'.repeat(6000)}INT${'>'.repeat(6000)}`])(
  'refuses an endless type %#',
  (type) => {
    expect(read(header(`\`C\` ${type}`)).ending.error.message).toContain('cannot read the columns');
  },
);

it.each([
  ['a second header', header('`B` BYTES').slice(1)],
  ['a row that is no object', '{"row":5},\n'],
  ['a row under another name', '{"rov":{"columns":[2]}},\n'],
  ['a frame that holds nothing', '{},\n'],
])('stops at %s', (_, line) => {
  const { rows, ending } = read(`${header('`N` INT')}${row(1)}${line}${row(3)}]\n`);
  expect([rows, ending.kind]).toEqual([[[1]], 'unreadable']);
});

it.each([
  ['TIME', '86400000'],
  ['TIME', '1.5'],
  ['DATE', '0.5'],
  ['TIMESTAMP', '0.5'],
  ['DOUBLE', '1e999'],
])('leaves what is no %s as it was written: %s', (type, written) => {
  expect(cellText(read(header(`\`C\` ${type}`) + row(written)).rows[0][0])).toBe(written);
});
