import { SHORT_DIGITS } from '../../../shared/values/exact.ts';
import { quoteName, quoteText } from '../../duckdb/quoting.ts';
import { BYTES_MEMBER, SEEN } from './places.ts';
import { declaredKind, fromText, scalarType } from './scalar-types.ts';
import { contains, isBytes, kindsOf, merge, type Shape } from './shape.ts';
import { columnName } from './wanted.ts';

/** SQL, with the type that it gives. */
export interface Typed {
  readonly sql: string;
  readonly type: string;
}

/** How a value inside a JSON text is read: by DuckDB as `raw`, whose scalars are all text, and from that as `type`. */
interface Reading {
  readonly raw: string;
  readonly type: string;
  /** Where a cast will not do. */
  readonly convert?: (sql: string) => string;
  /** The shapes inside that stay JSON. */
  readonly mixed: readonly Shape[];
}

export function structType(fields: readonly (readonly [name: string, type: string])[]): string {
  return `STRUCT(${fields.map(([name, type]) => `${quoteName(name)} ${type}`).join(', ')})`;
}

/** Null where `whole` is. */
export function structOf(whole: string, fields: readonly (readonly [name: string, sql: string])[]): string {
  const members = fields.map(([name, sql]) => `${quoteName(name)} := ${sql}`);
  return `CASE WHEN ${whole} IS NOT NULL THEN struct_pack(${members.join(', ')}) END`;
}

/** DuckDB reads a JSON number with a fraction as a double, and a string exactly. */
export function readJson(sql: string, type: string, quoteNumbers: boolean): string {
  const json = quoteNumbers
    ? String.raw`regexp_replace(${sql}, '"((?:[^"\\]|\\.)*)"|(-?\d[\d.eE+-]*)', '"\1\2"', 'g')`
    : sql;
  return `from_json(${json}, ${quoteText(JSON.stringify(type))})`;
}

export function isMap(shape: Shape): boolean {
  return shape.others !== undefined || shape.fields.size === 0 || declaredKind(shape) === 'MAP';
}

function converted({ raw, type, convert }: Reading, sql: string): string {
  return convert?.(sql) ?? (raw === type ? sql : `CAST(${sql} AS ${type})`);
}

function listReading({ elements }: Shape, depth: number): Reading {
  const inner = readingOf(elements ?? merge([]), depth + 1);
  const convert = (sql: string): string => `list_transform(${sql}, lambda e${depth}: ${converted(inner, `e${depth}`)})`;
  return { ...inner, raw: `${inner.raw}[]`, type: `${inner.type}[]`, convert: inner.convert && convert };
}

function mapReading({ fields, others }: Shape, depth: number): Reading {
  const inner = readingOf(merge([...fields.values(), ...(others ? [others] : [])]), depth + 1);
  const entry = `{'key': e${depth}.key, 'value': ${converted(inner, `e${depth}.value`)}}`;
  const convert = (sql: string): string =>
    `map_from_entries(list_transform(map_entries(${sql}), lambda e${depth}: ${entry}))`;
  return {
    ...inner,
    raw: `MAP(VARCHAR, ${inner.raw})`,
    type: `MAP(VARCHAR, ${inner.type})`,
    convert: inner.convert && convert,
  };
}

function structReading(shape: Shape, depth: number): Reading {
  const fields = [...shape.fields].map(([name, field]) => ({ name, ...readingOf(field, depth + 1) }));
  const convert = (sql: string): string =>
    structOf(
      sql,
      fields.map((field) => [field.name, converted(field, `struct_extract(${sql}, ${quoteText(field.name)})`)]),
    );
  return {
    raw: structType(fields.map(({ name, raw }) => [name, raw])),
    type: structType(fields.map(({ name, type }) => [name, type])),
    convert: fields.some((field) => field.convert) ? convert : undefined,
    mixed: fields.flatMap(({ mixed }) => mixed),
  };
}

function readingOf(shape: Shape, depth: number): Reading {
  const type = scalarType(shape);
  if (type)
    return { raw: 'VARCHAR', type, convert: type === 'BLOB' ? (sql) => fromText(sql, type) : undefined, mixed: [] };
  if (isBytes(shape)) {
    const convert = (sql: string): string => fromText(`struct_extract(${sql}, '${BYTES_MEMBER}')`, 'BLOB');
    return { raw: structType([[BYTES_MEMBER, 'VARCHAR']]), type: 'BLOB', convert, mixed: [] };
  }
  const kinds = shape.seen & (SEEN.unexplored | SEEN.repeats) ? undefined : kindsOf(shape);
  if (kinds === SEEN.array) return listReading(shape, depth);
  if (kinds !== SEEN.object) return { raw: 'JSON', type: 'JSON', mixed: [shape] };
  const names = [...shape.fields.keys()];
  const suitStruct = new Set(names.filter((name) => name === columnName(name)).map((name) => name.toLowerCase()));
  return isMap(shape) || suitStruct.size < names.length ? mapReading(shape, depth) : structReading(shape, depth);
}

/** An array or object, from SQL for its JSON text. Nothing where DuckDB would alter a number on the way. */
export function fromJson(sql: string, shape: Shape): Typed | undefined {
  const reading = readingOf(shape, 0);
  const hasFraction = ({ seen, scale }: Shape): boolean => scale > 0 || (seen & SEEN.exponent) !== 0;
  const quoteNumbers = contains(shape, (each) => hasFraction(each) && each.whole + each.scale > SHORT_DIGITS);
  const wouldAlter = (each: Shape): boolean =>
    hasFraction(each) || (each.seen & (SEEN.unexplored | SEEN.repeats | (quoteNumbers ? SEEN.number : 0))) !== 0;
  if (reading.type === 'JSON' || reading.mixed.some((mixed) => contains(mixed, wouldAlter))) return undefined;
  return { sql: converted(reading, readJson(sql, reading.raw, quoteNumbers)), type: reading.type };
}
