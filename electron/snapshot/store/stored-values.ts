import { fromJson, isMap, readJson, structOf, structType, type Typed } from './from-json.ts';
import { jsonColumn, numberColumn, objectColumn, SCALES, SEEN, textColumn } from './places.ts';
import { fromText, narrowed, scalarType } from './scalar-types.ts';
import { bytesMember, contains, fieldsOf, isBytes, kindsOf, type Shape } from './shape.ts';
import { uniqueNames } from './wanted.ts';

/** These match a type, alone or inside another, and not a field of that name. */
const UNTYPED = /\b(JSON|VARIANT|GEOMETRY)(?=[[,)]|$)|\bUNION\(/;
const BLOBS = /\bBLOB(?=[[,)]|$)/g;
const DATED = /\b(DATE|TIMESTAMP)/;

/** As the type that its source gives it. Nothing where a cast cannot be trusted with that. */
function asKnown(text: string, shape: Shape, known: string): Typed | undefined {
  if (UNTYPED.test(known) || (known === 'BLOB' && kindsOf(shape) !== 0)) return undefined;
  // DuckDB does not read the plus sign of a year past 9999.
  const mayBeFar = DATED.test(known) && contains(shape, ({ seen }) => (seen & SEEN.signedText) !== 0);
  if (known === 'VARCHAR' || !(kindsOf(shape) & (SEEN.array | SEEN.object)))
    return { sql: fromText(mayBeFar ? `ltrim(${text}, '+')` : text, known), type: known };
  const type = known.replace(BLOBS, 'VARCHAR');
  return mayBeFar ? undefined : { sql: readJson(text, type, true), type };
}

function firstOf(choices: readonly string[]): string {
  return choices.length > 1 ? `coalesce(${choices.join(', ')})` : (choices[0] ?? 'NULL::VARCHAR');
}

/** SQL for the values of places that have columns. */
export class StoredValues {
  private readonly stored: ReadonlySet<string>;

  constructor(stored: readonly string[]) {
    this.stored = new Set(stored);
  }

  /** `known` is the type that the source gives it. */
  typed(shape: Shape, known?: string): Typed {
    const texts = this.columns(shape, textColumn);
    const numbers = SCALES.flatMap((scale) => this.columns(shape, (id) => numberColumn(id, scale)));
    const written = this.columns(shape, jsonColumn).map((name) =>
      shape.seen & SEEN.null ? `nullif(${name}, 'null')` : name,
    );
    const others = [...numbers.map((name) => `CAST(${name} AS VARCHAR)`), ...written];
    const kinds = kindsOf(shape);
    const isBroken = (shape.seen & SEEN.brokenText) !== 0;
    const text = firstOf(kinds === SEEN.text && !isBroken ? texts : [...texts, ...others]);
    if (isBroken) return { sql: text, type: 'VARCHAR' };
    const given = known && asKnown(text, shape, known);
    if (given) return given;
    const type = scalarType(shape);
    // Only by way of text is a double sure to be the nearest one.
    if (type && type !== 'DOUBLE' && numbers.length > 0) {
      const exact = [...numbers, ...written.map((name) => narrowed(name, shape, type))];
      return { sql: firstOf(exact.map((each) => fromText(each, type))), type };
    }
    if (type) return { sql: fromText(narrowed(text, shape, type), type), type };
    if (isBytes(shape) && hasStoredFields(shape)) return this.bytes(bytesMember(shape)!);
    if (kinds === SEEN.object && hasStoredFields(shape))
      return this.struct(shape, firstOf(this.columns(shape, objectColumn)));

    const json = firstOf([...texts.map((name) => `to_json(${name})::VARCHAR`), ...others]);
    if (contains(shape, ({ seen }) => (seen & SEEN.brokenText) !== 0)) return { sql: json, type: 'VARCHAR' };
    return fromJson(json, shape) ?? { sql: fromText(json, 'JSON'), type: 'JSON' };
  }

  bytes(member: Shape): Typed {
    return { sql: fromText(firstOf(this.columns(member, textColumn)), 'BLOB'), type: 'BLOB' };
  }

  private struct(shape: Shape, whole: string): Typed {
    const unique = uniqueNames();
    const fields = fieldsOf(shape).map(([name, field]) => ({ name: unique(name), ...this.typed(field) }));
    return {
      sql: structOf(
        whole,
        fields.map(({ name, sql }) => [name, sql]),
      ),
      type: structType(fields.map(({ name, type }) => [name, type])),
    };
  }

  private columns({ ids }: Shape, nameOf: (place: number) => string): string[] {
    return ids.map(nameOf).filter((name) => this.stored.has(name));
  }
}

function hasStoredFields(shape: Shape): boolean {
  return !isMap(shape) && !(shape.seen & SEEN.unexplored) && [...shape.fields.values()].every(({ stored }) => stored);
}
