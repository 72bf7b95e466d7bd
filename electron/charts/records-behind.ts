import type { ChartPick } from '../../shared/calls/charts.ts';
import { type Cell, cellNumber, cellText } from '../../shared/cell.ts';
import { OTHER, type RecordsQuery } from '../../shared/chart.ts';
import { RiffleError } from '../../shared/errors.ts';
import type { Expression } from '../../shared/ksql/ast.ts';
import type { SelectPlan } from '../../shared/ksql/check/select.ts';
import { build, NOWHERE } from '../../shared/ksql/nodes.ts';
import { printStatement } from '../../shared/ksql/printer.ts';
import { LIMITS, limitError } from '../../shared/limits.ts';
import type { ReadRange } from '../../shared/range.ts';
import type { ResultShape } from '../../shared/result.ts';
import type { SqlType } from '../../shared/types.ts';
import { counted } from '../../shared/wording.ts';
import type { OffsetsRead, RunReport } from '../results/run-report.ts';
import type { ResultSnapshot } from '../runs/served-result.ts';
import { takingTurns } from '../system/turns.ts';
import { cellAt, choose, seriesId } from './choice.ts';

type Key = readonly Cell[];

function refusal(reason: string, hint: string): RiffleError {
  return new RiffleError('UNSUPPORTED', `The records behind this window cannot be listed: ${reason}.`, { hint });
}

function kindOf(cell: Cell): string {
  return cellNumber(cell) === null ? typeof cell : 'number';
}

/** The GROUP BY values of the rows that the point was made of. HAVING, LIMIT and the grid's filters have had their say. */
async function keysBehind(
  { columns, batches }: ResultSnapshot,
  shape: ResultShape | undefined,
  pick: ChartPick,
  width: number,
  signal: AbortSignal,
): Promise<Key[]> {
  const { groups, end } = choose(shape, columns, pick);
  const takeTurn = takingTurns(signal);
  const keys: Key[] = [];
  const kinds: string[] = [];
  for await (const rows of batches) {
    for (const row of rows) {
      const [start, ...key] = row.key?.slice(0, width + 1) ?? [];
      for (const [at, cell] of key.entries()) {
        kinds[at] ??= kindOf(cell);
        if (kinds[at] !== kindOf(cell))
          throw refusal('its GROUP BY values are of several kinds', 'Group by CAST(… AS STRING).');
      }
      if (start !== pick.time || (end && cellAt(row, end) !== pick.end)) continue;
      const id = seriesId(groups.map((place) => cellAt(row, place)));
      if (pick.chosen.includes(pick.drawn?.includes(id) ? id : OTHER)) keys.push(key);
    }
    await takeTurn();
  }
  if (keys.length === 0) throw refusal('it has changed since it was drawn', 'Click it again, or stop the run first.');
  if (keys.length > LIMITS.chartGroupsOpened.max)
    throw limitError('chartGroupsOpened', 'This point', { hint: 'Click one series, or filter the rows first.' });
  return keys;
}

function literalOf(cell: Cell, type: SqlType | undefined): Expression {
  if (typeof cell === 'boolean') return build.boolean(cell);
  if (typeof cell === 'string') {
    const kind = type?.kind;
    const isTemporal = kind === 'TIMESTAMP' || kind === 'DATE' || kind === 'TIME';
    return isTemporal ? build.cast(build.string(cell), { kind }) : build.string(cell);
  }
  if (cell != null && Number.isFinite(cellNumber(cell))) return build.number(cellText(cell));
  throw refusal('its group is not text, a finite number, a boolean or a time', 'Group by a field inside the value.');
}

function groupTest({ select, grouping }: SelectPlan, keys: readonly Key[]): Expression | undefined {
  const literal = (key: Key, at: number): Expression => literalOf(key[at], grouping?.keys[at]?.type);
  const [only, second] = select.groupBy;
  if (only && !second && keys.length > 1)
    return { kind: 'in', operand: only, negated: false, list: keys.map((key) => literal(key, 0)), span: NOWHERE };
  const matches = (key: Key): Expression[] =>
    select.groupBy.map((expression, at) => build.comparison(expression, '=', literal(key, at)));
  return build.logical(
    'OR',
    keys.flatMap((key) => build.logical('AND', matches(key)) ?? []),
  );
}

/** A range that is counted back from the end has moved on since, so it is fixed by offset. */
function fixedRange(range: ReadRange, offsets: readonly OffsetsRead[] | undefined): ReadRange {
  const to = range.to.kind === 'live' ? ({ kind: 'present' } as const) : range.to;
  if (range.from.kind !== 'newest' && range.from.kind !== 'end') return { ...range, to };
  if (!offsets?.length) {
    throw refusal(
      'its stream is made by a query, over a range that has moved on',
      'Choose a span of time as the range.',
    );
  }
  const least = offsets.reduce((one, other) => (one.first < other.first ? one : other)).first;
  return { ...range, from: { kind: 'offset', offset: String(least) }, to };
}

/** The query whose rows are the records that were counted at a point. */
export async function recordsBehind(
  snapshot: ResultSnapshot,
  shape: ResultShape | undefined,
  { reading, counts }: RunReport,
  pick: ChartPick,
  signal: AbortSignal,
): Promise<RecordsQuery> {
  const window = reading?.plan.grouping?.window;
  if (!reading || !window) {
    throw refusal(
      'Riffle did not count them in this query',
      'That takes a ksql or Fluent SELECT with its own WINDOW clause, run on a cluster, a file or an event store.',
    );
  }
  const { plan } = reading;
  const { from, joins, where } = plan.select;
  if (plan.from.joins.some(({ kind }) => kind !== 'stream-table')) {
    throw refusal('it counts pairs of records from two streams', 'Declare the join as a stream, and chart that.');
  }
  const keys = await keysBehind(snapshot, shape, pick, plan.key.length, signal);

  const source = joins.length > 0 ? (from.alias ?? from.name) : undefined;
  const own = (name: string): Expression => ({ kind: 'column', source, name: build.name(name), span: NOWHERE });
  const number = (value: number | bigint): Expression => build.number(String(value));
  const offsets = reading.offsets();
  const wasRead = ({ partition, first, last }: OffsetsRead): Expression | undefined =>
    build.logical('AND', [
      build.comparison(own('ROWPARTITION'), '=', number(partition)),
      {
        kind: 'between',
        operand: own('ROWOFFSET'),
        negated: false,
        low: number(first),
        high: number(last),
        span: NOWHERE,
      },
    ]);
  // An aggregate leaves tombstones out, as does a test of a value's field.
  const testsValue = plan.key.some(({ expression }) => expression.kind === 'field' && expression.place.in === 'value');
  const tests = [
    where,
    groupTest(plan, keys),
    build.comparison(own('ROWTIME'), '>=', number(pick.time)),
    window.kind === 'session'
      ? build.comparison(own('ROWTIME'), '<=', number(pick.end ?? pick.time))
      : build.comparison(own('ROWTIME'), '<', number(pick.time + window.sizeMs)),
    testsValue ? undefined : build.isNull(own('ROWVAL'), true),
    build.logical('OR', offsets?.flatMap((each) => wasRead(each) ?? []) ?? []),
  ];
  const all = tests.flatMap((test) =>
    test?.kind === 'logical' && test.operator === 'AND' ? test.operands : (test ?? []),
  );
  const notes = [
    counts.late > 0 &&
      `-- Not exact: the chart left out ${counted(counts.late, 'late record')}, which may be listed here.`,
    offsets ? '-- The offsets are those that the chart had read.' : '-- Records that have come since are listed too.',
  ];
  const select = { ...build.selectAll(from.name), from, joins, where: build.logical('AND', all) };
  return {
    text: [...notes.filter(Boolean), printStatement(select)].join('\n'),
    range: fixedRange(reading.range, offsets),
  };
}
