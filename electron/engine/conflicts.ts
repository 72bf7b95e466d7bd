import { cellText } from '../../shared/cell.ts';
import { RiffleError } from '../../shared/errors.ts';
import type { SourceKind } from '../../shared/ksql/ast.ts';
import type { SourceColumn } from '../../shared/ksql/check/definitions.ts';
import { HOLDS, kindOfCell, NUMBERS, type Shape } from '../../shared/ksql/check/shape.ts';
import type { Expectation, Typed } from '../../shared/ksql/check/typed.ts';
import { quoteIdentifier } from '../../shared/ksql/printer.ts';
import { limitError } from '../../shared/limits.ts';
import { isNumeric, typeName } from '../../shared/types.ts';
import { excerpt } from '../../shared/values/cast.ts';
import { isTooLong } from '../../shared/values/exact.ts';
import type { TypeConflict } from './expectations.ts';
import { pathText } from './wording.ts';

const PROPOSED_PRECISION = 38;
const WANTED: Readonly<Record<string, string>> = {
  STRING: 'text',
  BOOLEAN: 'true or false',
  ARRAY: 'an array',
  MAP: 'an object',
  BYTES: 'bytes',
};

/** What a declaration that settles a conflict must hold. */
export interface UndeclaredSource {
  /** As it is written in FROM. */
  readonly name: string;
  readonly kind: SourceKind;
  readonly keys: readonly SourceColumn[];
  readonly topic: string;
  readonly timeField?: string;
  readonly shape: Shape;
}

function expectationsIn(expressions: readonly Typed[]): Expectation[] {
  return expressions.filter((each) => each.kind === 'expect');
}

/** Two plans of one query differ just where these do. */
function assumptionsOf(expressions: readonly Typed[]): string {
  return expectationsIn(expressions)
    .map(({ id }) => id)
    .join();
}

/** Learns from a conflict, and says whether the query then has another plan. `replan` gives that plan's expressions. */
export function changesPlan(
  { expectation, found }: TypeConflict,
  before: readonly Typed[],
  replan: () => readonly Typed[],
): boolean {
  expectation.args[0]?.shape?.noteConflict(found);
  try {
    return assumptionsOf(replan()) !== assumptionsOf(before);
  } catch (error) {
    // The query makes no sense with the wider type, and the conflict says more than this error would.
    if (error instanceof RiffleError) return false;
    throw error;
  }
}

function numberType({ kinds, scale }: Shape): string {
  return kinds & HOLDS.fraction || scale > 0
    ? `DECIMAL(${PROPOSED_PRECISION}, ${Math.min(scale, PROPOSED_PRECISION / 2)})`
    : 'BIGINT';
}

function columnList(shape: Shape, expectations: readonly Expectation[]): string {
  const names = new Map(shape.known.map(([name, member]) => [name.toUpperCase(), [name, member] as const]));
  return [...names.values()]
    .map(([name, member]) => `${quoteIdentifier(name)} ${proposedType(member, expectations)}`)
    .join(', ');
}

/** The type that the query computes with, or else one that holds all that was seen. */
function proposedType(shape: Shape, expectations: readonly Expectation[]): string {
  const used = expectations.find(({ args }) => args[0]?.shape === shape)?.type;
  if (used?.kind === 'MAP') return 'MAP<STRING, STRING>';
  if (used && used.kind !== 'ARRAY') return isNumeric(used) ? numberType(shape) : used.kind;
  if (used || shape.kinds === HOLDS.array) return `ARRAY<${proposedType(shape.element, expectations)}>`;
  if (shape.known.length > 0) return `STRUCT<${columnList(shape, expectations)}>`;
  if (shape.kinds === HOLDS.boolean) return 'BOOLEAN';
  return shape.kinds !== 0 && (shape.kinds & ~NUMBERS) === 0 ? numberType(shape) : 'STRING';
}

/** Declares every field, since a column list replaces inference. */
function declaration(
  { name, kind, keys, topic, timeField, shape }: UndeclaredSource,
  expectations: readonly Expectation[],
): string {
  const quoted = (text: string): string => `'${text.replaceAll("'", "''")}'`;
  const timestamp = timeField === undefined ? '' : `, TIMESTAMP=${quoted(timeField)}`;
  const keyList = keys.flatMap((key) =>
    key.hidden
      ? []
      : `${quoteIdentifier(key.name)} ${key.type.kind === 'JSON' ? 'STRING' : typeName(key.type)} ${kind === 'TABLE' ? 'PRIMARY KEY' : 'KEY'}`,
  );
  const columns = [...keyList, columnList(shape, expectations)].join(', ');
  return `CREATE OR REPLACE ${kind} ${name} (${columns}) WITH (KAFKA_TOPIC=${quoted(topic)}${timestamp});`;
}

/** For a conflict that no restart can settle, among these expressions. */
export function conflictError(
  { expectation, found }: TypeConflict,
  position: string,
  expressions: readonly Typed[],
  source: UndeclaredSource | undefined,
): RiffleError {
  const { type, span, args } = expectation;
  const field = args[0]?.kind === 'field' ? args[0] : undefined;
  const narrower = type.kind === 'DECIMAL' ? `a ${typeName(type)}` : 'a whole number';
  const number = kindOfCell(found) & NUMBERS ? narrower : 'a number';
  const wanted = isNumeric(type) ? number : WANTED[type.kind];
  const value = excerpt(typeof found === 'string' ? JSON.stringify(found) : cellText(found));
  const subject = `At ${position}, ${field ? pathText(field) : 'this expression'}`;
  if (isNumeric(type) && kindOfCell(found) & NUMBERS && isTooLong(cellText(found))) {
    return limitError('decimalPrecision', `${subject} is ${value}, which`, {
      span,
      hint: 'Use CAST(… AS DOUBLE), or leave its record out with WHERE.',
    });
  }
  const message = `${subject} is ${value}, where the query needs ${wanted}.`;
  const shape = args[0]?.shape;
  // Declaring a number where every value is text would only set every record aside.
  const isDeclarable =
    source &&
    field?.place.in === 'value' &&
    (!isNumeric(type) || (shape?.kinds ?? 0) & NUMBERS || /^[\d.-]+$/.test(cellText(found)));
  const hint = isDeclarable
    ? `Declare its type, and any record that does not fit is set aside and counted: ${declaration(source, [expectation, ...expectationsIn(expressions)])}`
    : `Check that this is the field you mean, or convert it with CAST(… AS ${isNumeric(type) ? 'DOUBLE' : typeName(type).replace('JSON', 'STRING')}).`;
  return new RiffleError('TYPE_CONFLICT', message, { span, hint });
}
