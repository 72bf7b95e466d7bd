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
function spread(
  entities: readonly Datum[][],
  pulled: (entity: Datum) => ReadonlyMap<string, Datum> | undefined,
  named: readonly string[],
): Answer {
  const places = new Map([...new Set(named)].map((name, index) => [name, index]));
  const rows = entities.map(([entity = null]) => {
    const cells: Cell[] = [];
    pulled(entity)?.forEach((value, name) => {
      const place = places.get(name) ?? places.size;
      if (place === places.size) places.set(name, place);
      cells[place] = toCell(value);
    });
    if (places.size > LIMITS.columns.max)
      throw limitError('columns', 'The pull', { hint: 'Name the attributes that you need.' });
    return cells;
  });
  const rank = (name: string): number =>
    named.includes(name) ? 0 : name === ENTITY_ID ? 2 : Number(name.startsWith(RECORD_PREFIX));
  const order = [...places].sort(([one], [other]) => rank(one) - rank(other));
  return typed(
    order.map(([name]) => ({ name, discovered: true, role: name === TIMESTAMP ? 'time' : undefined })),
    rows.map((cells) => order.map(([, place]) => cells[place])),
  );
}

export function answer(query: Query, facts: Facts, fields: readonly string[]): Answer {
  const rows = solve(query, facts, fields);
  const [first] = query.find;
  if (first?.kind === 'pull' && query.find.length === 1 && !query.keys && rows.length > 0) {
    const named = first.pattern.parts.map(({ label }) => label);
    return spread(rows, (entity) => pull(entity, first.pattern, facts, fields), named);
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
