import type { Cell } from '../../../shared/cell.ts';
import { kindOfCell, NUMBERS, typeHolding } from '../../../shared/ksql/check/shape.ts';
import { LIMITS, limitError } from '../../../shared/limits.ts';
import type { Column } from '../../../shared/result.ts';
import type { Facts } from './facts.ts';
import { pull } from './pull.ts';
import type { Found, Query } from './query.ts';
import { solve } from './solve.ts';
import { type Datum, object, toCell } from './values.ts';
import { ENTITY_ID, RECORD_PREFIX, TIMESTAMP } from './vocabulary.ts';

export interface Answer {
  readonly columns: readonly Column[];
  readonly rows: readonly (readonly Cell[])[];
}

type Heading = Omit<Column, 'type'>;

function roleOf(found: Found, { where }: Query): Column['role'] {
  if (found.kind === 'aggregate' && found.name !== 'min' && found.name !== 'max') return 'measure';
  const isTime = where.some(
    (clause) =>
      clause.kind === 'pattern' &&
      clause.attribute.kind === 'attribute' &&
      clause.attribute.name === TIMESTAMP &&
      clause.value.kind === 'variable' &&
      clause.value.name === found.variable.name,
  );
  return isTime ? 'time' : found.kind === 'aggregate' ? 'measure' : undefined;
}

function headingsOf(query: Query): Heading[] {
  const taken = new Set<string>();
  return query.find.map((found, index) => {
    const bare = found.variable.name.slice(1);
    const wanted =
      query.keys?.[index] ?? (found.kind === 'aggregate' ? `${found.name.replace('-', '_')}_${bare}` : bare);
    let name = wanted;
    for (let copy = 2; taken.has(name); copy++) name = `${wanted}_${copy}`;
    taken.add(name);
    return { name, role: roleOf(found, query) };
  });
}

function typed(headings: readonly Heading[], rows: readonly (readonly Cell[])[]): Answer {
  const columns = headings.map((heading, index) => {
    const kinds = rows.reduce((seen, row) => seen | kindOfCell(row[index]), 0);
    return { ...heading, type: typeHolding(kinds), role: kinds & ~NUMBERS ? undefined : heading.role };
  });
  return { columns, rows };
}

/** A column for each attribute: those that are named, then fields as they are met, then what describes the records. */
function spread(pulled: readonly ReadonlyMap<string, Datum>[], named: readonly string[]): Answer {
  const met = new Set<string>();
  for (const entity of pulled) for (const name of entity.keys()) met.add(name);
  if (met.size > LIMITS.columns.max)
    throw limitError('columns', 'The pull', { hint: 'Name the attributes that you need.' });
  const isLast = (name: string): number => Number(name.startsWith(RECORD_PREFIX)) + 2 * Number(name === ENTITY_ID);
  const names = [...new Set([...named, ...[...met].sort((one, other) => isLast(one) - isLast(other))])];
  const rows = pulled.map((entity) =>
    names.map((name) => {
      const value = entity.get(name);
      return value === undefined ? undefined : toCell(value);
    }),
  );
  return typed(
    names.map((name) => ({ name, discovered: true, role: name === TIMESTAMP ? 'time' : undefined })),
    rows,
  );
}

export function answer(query: Query, facts: Facts, fields: readonly string[]): Answer {
  const rows = solve(query, facts, fields);
  const [first] = query.find;
  if (first?.kind === 'pull' && query.find.length === 1 && !query.keys && rows.length > 0) {
    const pulled = rows.map(([entity = null]) => pull(entity, first.pattern, facts, fields) ?? new Map());
    return spread(
      pulled,
      first.pattern.parts.map(({ label }) => label),
    );
  }
  const cellOf = (value: Datum, index: number): Cell => {
    const found = query.find[index];
    if (found?.kind !== 'pull') return toCell(value);
    const pulled = pull(value, found.pattern, facts, fields);
    return pulled ? object(pulled) : null;
  };
  return typed(
    headingsOf(query),
    rows.map((row) => row.map(cellOf)),
  );
}
