import { type Cell, cellText } from '../../shared/cell.ts';
import type { ColumnDefinition, SourceKind } from '../../shared/ksql/ast.ts';
import { SYSTEM_COLUMNS } from '../../shared/ksql/check/declare.ts';
import { HOLDS, NUMBERS, type Shape, typeHolding } from '../../shared/ksql/check/shape.ts';
import { BIGINT, BOOLEAN, DOUBLE, PSEUDO_COLUMNS, STRING } from '../../shared/ksql/check/typed.ts';
import { build, NOWHERE } from '../../shared/ksql/nodes.ts';
import { isNumeric, type SqlType, type StructField, typeName } from '../../shared/types.ts';
import { exactText, parseExact } from '../../shared/values/exact.ts';
import type { SideProfile, TopicProfile } from './profile.ts';

const PRECISION = 38;
/** Where numbers vary in their places, a later one may well have more than any in the sample. */
const LEAST_OPEN_SCALE = 9;
const SPARE_DIGITS = 3;
/** An object with more members than this has data for names. */
const MOST_STRUCT_FIELDS = 200;

/** What is known of how the records are used, beside what they hold. */
export interface Usage {
  /** The type that a query computes with at a place. */
  expected(shape: Shape): SqlType | undefined;
  /** The names inside this place reach a result or a topic, where upper case would alter them. */
  keepsSpelling(shape: Shape): boolean;
}

/** The places that a sampled number really had, where its type has more to spare. */
const SEEN_SCALES = new WeakMap<SqlType, number>();

export function neededScale(type: Extract<SqlType, { kind: 'DECIMAL' }>): number {
  return SEEN_SCALES.get(type) ?? type.digits?.scale ?? 0;
}

function numberType(cells: readonly NonNullable<Cell>[], mayHaveFraction: boolean): SqlType {
  const written = cells.filter((cell) => typeof cell !== 'string' && typeof cell !== 'boolean').map(cellText);
  const plain = written.flatMap((text) => {
    const value = parseExact(text);
    return value === undefined ? [] : /e/i.test(text) ? exactText(value) : text;
  });
  if (plain.length < written.length || plain.some(({ length }) => length > 2 * PRECISION)) return DOUBLE;
  const hasFraction = mayHaveFraction || written.some((text) => /[.e]/i.test(text));
  if (!hasFraction && plain.every((text) => BigInt.asIntN(64, BigInt(text)) === BigInt(text))) return BIGINT;
  const parts = plain.map((text) => text.replace('-', '').split('.'));
  const longest = (part: 0 | 1): number => parts.reduce((most, each) => Math.max(most, each[part]?.length ?? 0), 0);
  const seen = longest(1);
  // Only a writer that fixes the places pads with zeros, as in 24.50. A double's writer gives 24.0, but never that.
  const isFixed =
    seen > 1 && parts.every(([, places]) => places?.length === seen) && plain.some((text) => text.endsWith('0'));
  const scale = isFixed || !hasFraction ? seen : Math.max(LEAST_OPEN_SCALE, seen + SPARE_DIGITS);
  const type: SqlType = {
    kind: 'DECIMAL',
    digits: { precision: Math.max(PRECISION, longest(0) + SPARE_DIGITS + scale), scale },
  };
  SEEN_SCALES.set(type, seen);
  return type;
}

/** Gives a server's types to what one side of a topic holds. */
class Typing {
  /** The places whose type is a guess, as paths. */
  readonly unseen: string[] = [];
  readonly mixed: string[] = [];
  private readonly side: SideProfile;
  private readonly usage: Usage;

  constructor(side: SideProfile, usage: Usage) {
    this.side = side;
    this.usage = usage;
  }

  /** A server matches an upper-case name with a field in any case, as a query here does, and any other name exactly. */
  fields(shape: Shape, path: string, keeps: boolean): StructField[] {
    const { known } = shape;
    return known.map(([spelling, member]) => {
      const upper = spelling.toUpperCase();
      const hasTwin = known.some(([other]) => other !== spelling && other.toUpperCase() === upper);
      const isExact =
        keeps ||
        hasTwin ||
        !/^\w+$/.test(spelling) ||
        (!path && [...SYSTEM_COLUMNS, ...PSEUDO_COLUMNS].includes(upper));
      const type = this.type(
        member,
        path ? `${path}->${spelling}` : spelling,
        keeps || this.usage.keepsSpelling(shape),
      );
      return { name: isExact ? spelling : upper, type };
    });
  }

  type(shape: Shape, path: string, isInKept: boolean): SqlType {
    const keeps = isInKept || this.usage.keepsSpelling(shape);
    const expected = this.usage.expected(shape);
    const { kinds, described } = shape;
    const schemaType = described && typeHolding(kinds, described) === described ? described : undefined;
    if (schemaType?.kind === 'MAP') return { ...schemaType, value: this.type(shape.element, `${path}[]`, keeps) };
    if (kinds === HOLDS.array || (kinds === 0 && expected?.kind === 'ARRAY'))
      return { kind: 'ARRAY', element: this.type(shape.element, `${path}[]`, keeps) };
    if ((kinds & ~HOLDS.object) === 0 && (expected?.kind === 'MAP' || shape.members.size > MOST_STRUCT_FIELDS))
      return { kind: 'MAP', key: STRING, value: this.commonType([...shape.members.values()], path, keeps) };
    if ((kinds & ~HOLDS.object) === 0 && shape.known.length > 0)
      return { kind: 'STRUCT', fields: this.fields(shape, path, keeps) };
    if (schemaType && schemaType.kind !== 'STRUCT' && (schemaType.kind !== 'DECIMAL' || schemaType.digits))
      return schemaType.kind === 'BIGINT' ? BIGINT : schemaType;
    if (kinds === HOLDS.text) return STRING;
    if (kinds === HOLDS.boolean) return BOOLEAN;
    const isComputed = expected !== undefined && isNumeric(expected);
    if (kinds === 0 || kinds === HOLDS.object) this.unseen.push(path);
    else if (kinds & ~NUMBERS) this.mixed.push(path);
    if (isComputed || (kinds !== 0 && (kinds & ~NUMBERS) === 0))
      return numberType(this.side.scalarsAt(shape), kinds === 0 || schemaType?.kind === 'DECIMAL');
    return expected?.kind === 'BOOLEAN' ? BOOLEAN : STRING;
  }

  private commonType(members: readonly Shape[], path: string, keeps: boolean): SqlType {
    const filled = members.filter(({ kinds }) => kinds !== 0);
    if (filled.length > 0 && filled.every(({ kinds }) => (kinds & ~NUMBERS) === 0))
      return numberType(
        filled.flatMap((member) => this.side.scalarsAt(member)),
        false,
      );
    const [first = STRING, ...rest] = filled.map((member) => this.type(member, `${path}[]`, keeps));
    return rest.every((type) => typeName(type) === typeName(first)) ? first : STRING;
  }
}

export interface InferredColumns {
  readonly keyFormat: string;
  readonly valueFormat: string;
  readonly keys: readonly StructField[];
  readonly values: readonly StructField[];
  /** A schema's value is no record, so it is its one column. */
  readonly unwrapped: boolean;
  /** What a reader of the columns must know. */
  readonly doubts: readonly string[];
}

function listed(paths: readonly string[]): string {
  const shown = [...new Set(paths)];
  return shown.length > 5 ? `${shown.slice(0, 5).join(', ')} and ${shown.length - 5} more` : shown.join(', ');
}

/** `keepsColumns` where the names of the columns themselves are to keep their spelling. */
export function inferColumns(profile: TopicProfile, usage: Usage, keepsColumns = false): InferredColumns {
  const { key, value, topic } = profile;
  const [keyTyping, typing] = [new Typing(key, usage), new Typing(value, usage)];
  const keyFormat = key.encoding?.format ?? 'KAFKA';
  const valueFormat = value.encoding?.format ?? 'JSON';
  // A Protobuf key is a message, whose fields are the key's columns.
  const keys = keyFormat.startsWith('PROTOBUF')
    ? keyTyping.fields(key.shape, '', keepsColumns)
    : key.encoding
      ? [{ name: 'ROWKEY', type: key.encoding.type ?? keyTyping.type(key.shape, 'ROWKEY', keepsColumns) }]
      : [];
  const unwrapped = !value.encoding?.type && (value.shape.kinds & ~HOLDS.object) !== 0;
  const whole = value.encoding?.type ?? (unwrapped ? typing.type(value.shape, 'ROWVAL', true) : undefined);
  const fields = whole ? [{ name: 'ROWVAL', type: whole }] : typing.fields(value.shape, '', keepsColumns);
  const isTaken = (name: string): boolean => SYSTEM_COLUMNS.includes(name) || keys.some((each) => each.name === name);
  const lost = fields.map(({ name }) => name).filter(isTaken);
  const [fault] = [...value.faults, ...key.faults];
  const strays = value.strays + key.strays;
  const doubts = [
    typing.unseen.length > 0 && `No sampled record of ${topic} shows the type of ${listed(typing.unseen)}.`,
    typing.mixed.length > 0 &&
      `In ${topic}, ${listed(typing.mixed)} held values of several types, and a column has one.`,
    lost.length > 0 && `The value's ${listed(lost)} is left out, as the key or the server has that name.`,
    strays > 0 && `${topic} mixes formats. A server reads one, and drops the records in any other.`,
    fault !== undefined && `Some sampled records of ${topic} could not be decoded: ${fault}`,
  ].filter((doubt) => doubt !== false);
  return { keyFormat, valueFormat, keys, values: fields.filter(({ name }) => !isTaken(name)), unwrapped, doubts };
}

export function columnOf({ name, type }: StructField, keyOf?: SourceKind): ColumnDefinition {
  return {
    name: build.exactName(name),
    type,
    role: keyOf && (keyOf === 'TABLE' ? 'PRIMARY KEY' : 'KEY'),
    span: NOWHERE,
  };
}
