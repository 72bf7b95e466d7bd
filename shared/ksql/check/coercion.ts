import { RiffleError } from '../../errors.ts';
import { type DecimalDigits, isNumeric, type SqlType, type StructField, typeName } from '../../types.ts';
import { converterFor, unchanged } from '../../values/cast.ts';
import { isNull, type Value, ValueError } from '../../values/value.ts';
import { convertParts, holds, partsOf, withParts } from './lambdas.ts';
import { INFERRED_BIGINT, INFERRED_DECIMAL, namesField, Shape } from './shape.ts';
import { apply, carriedType, constant, DOUBLE, node, STRING, shapeOfType, type Typed, typeWithShape } from './typed.ts';

export function isUndeclared({ type }: Typed): boolean {
  return type.kind === 'JSON';
}

export function shapeOf(expression: Typed): Shape {
  return expression.shape ?? new Shape();
}

/** Whether an undeclared field can be read as this scalar type. */
function canExpect(type: SqlType): boolean {
  return isNumeric(type) || ['STRING', 'BOOLEAN', 'TIMESTAMP', 'DATE', 'TIME'].includes(type.kind);
}

/** What an undeclared field of this shape becomes where `wanted` is called for. */
export function expectedType(shape: Shape, wanted: SqlType): SqlType | undefined {
  if (wanted.kind === 'ARRAY') return { kind: 'ARRAY', element: typeWithShape(shape.element) };
  if (wanted.kind === 'MAP') return { kind: 'MAP', key: STRING, value: typeWithShape(shape.element) };
  if (isNumeric(wanted)) return shape.numericType;
  const { computedType } = shape;
  // A query is first checked before any schema has been seen.
  if (wanted.kind === 'BYTES') return computedType?.kind === 'BYTES' || shape.kinds === 0 ? wanted : undefined;
  // Text that meets a time is read as one.
  if (computedType && isTime(computedType) && (isTime(wanted) || wanted.kind === 'STRING')) return computedType;
  return canExpect(wanted) ? wanted : undefined;
}

function expectation(expression: Typed, type: SqlType, strict: boolean): Typed {
  const label = `as ${type.kind === 'DECIMAL' ? typeName(type) : type.kind}${strict && type.kind === 'STRING' ? '!' : ''}`;
  return { kind: 'expect', strict, ...node(label, type, [expression], expression.span) };
}

/**
 * Reads an undeclared field as the kind of value that its use calls for. A number stays exact, whichever numeric type
 * was wanted, and what an array or an object holds stays undeclared. Any other expression is returned as it is.
 */
export function expect(expression: Typed, wanted: SqlType, strict = false): Typed {
  const type = isUndeclared(expression) ? expectedType(shapeOf(expression), wanted) : undefined;
  if (!type) return expression;
  if (isTime(type)) return cast(expression, type);
  return expectation(expression, type, strict && type.kind === 'STRING');
}

/** For a position or a count, where no wider type would do. */
export function expectWhole(expression: Typed): Typed {
  if (isUndeclared(expression)) return expectation(expression, INFERRED_BIGINT, true);
  relyOnWhole(expression);
  return expression;
}

export function isTime({ kind }: SqlType): boolean {
  return kind === 'TIMESTAMP' || kind === 'DATE' || kind === 'TIME';
}

/** For a use that has no type of its own to offer. Until a value has been seen, a number is assumed. */
export function expectLikely(expression: Typed): Typed {
  const likely = shapeOf(expression).likelyType;
  return expect(expression, canExpect(likely) || likely.kind === 'BYTES' ? likely : INFERRED_BIGINT, true);
}

/** The answer now depends on the undeclared numbers in here being whole, so a fraction must restart the run. */
export function relyOnWhole(expression: Typed): void {
  if (!holds(expression.type, (type) => type.kind === 'BIGINT' && type.unbounded === true)) return;
  if (expression.kind === 'expect') expression.strict = true;
  else if (expression.kind === 'parameter') expression.slot.whole = true;
  else expression.args.forEach(relyOnWhole);
}

/** Expressions with one id are computed once, so each copy must check all that any of them relies on. */
export function shareStrictness(expressions: readonly Typed[]): void {
  const wholes = expressions.filter((each) => each.kind === 'expect').filter(({ type }) => type.kind === 'BIGINT');
  const strictIds = new Set(wholes.flatMap(({ id, strict }) => (strict ? id : [])));
  for (const each of wholes) each.strict = strictIds.has(each.id);
}

/** `undefined` for a number that nobody gave a size. */
export function digitsOf(type: SqlType): DecimalDigits | undefined {
  if (type.kind === 'INT') return { precision: 10, scale: 0 };
  if (type.kind === 'BIGINT') return type.unbounded ? undefined : { precision: 19, scale: 0 };
  return type.kind === 'DECIMAL' ? type.digits : undefined;
}

export function widerNumeric(left: SqlType, right: SqlType): SqlType {
  if (left.kind === 'DOUBLE' || right.kind === 'DOUBLE') return DOUBLE;
  const [one, other] = [digitsOf(left), digitsOf(right)];
  if (left.kind !== 'DECIMAL' && right.kind !== 'DECIMAL') {
    return one && other ? (left.kind === 'BIGINT' ? left : right) : INFERRED_BIGINT;
  }
  if (!one || !other) return INFERRED_DECIMAL;
  const scale = Math.max(one.scale, other.scale);
  const wholeDigits = Math.max(one.precision - one.scale, other.precision - other.scale);
  return { kind: 'DECIMAL', digits: { precision: wholeDigits + scale, scale } };
}

function fieldType(fields: readonly StructField[], name: string): SqlType {
  return fields.find((field) => field.name === name)?.type ?? { kind: 'NULL' };
}

export type TypeJoiner = (left: SqlType, right: SqlType) => SqlType | undefined;

/** Of two containers of one kind. STRUCTs give one with the fields of both. */
export function joinContainers(left: SqlType, right: SqlType, join: TypeJoiner): SqlType | undefined {
  if (left.kind === 'STRUCT' && right.kind === 'STRUCT') {
    const names = new Set([...left.fields, ...right.fields].map(({ name }) => name));
    const fields = [...names].flatMap((name) => {
      const type = join(fieldType(left.fields, name), fieldType(right.fields, name));
      return type ? { name, type } : [];
    });
    return fields.length === names.size ? { kind: 'STRUCT', fields } : undefined;
  }
  const others = partsOf(right);
  const parts = partsOf(left).flatMap((part, index) => join(part, others[index] as SqlType) ?? []);
  return parts.length === others.length ? withParts(left, parts) : undefined;
}

/** The type that holds the values of both, if there is one. An undeclared side follows the other. */
export function commonType(left: SqlType, right: SqlType): SqlType | undefined {
  if (left.kind === 'NULL' || right.kind === 'NULL') return left.kind === 'NULL' ? right : left;
  if (isNumeric(left) && isNumeric(right)) return widerNumeric(left, right);
  if (left.kind === right.kind) {
    const type = joinContainers(left, right, commonType);
    const sameFields = type && [left, right].every((each) => partsOf(each).length === partsOf(type).length);
    return sameFields ? type : undefined;
  }
  const [undeclared, other] = left.kind === 'JSON' ? [left, right] : [right, left];
  const expected = undeclared.kind === 'JSON' && expectedType(shapeOfType(undeclared) ?? new Shape(), other);
  return expected ? commonType(other, expected) : undefined;
}

/** An undeclared object as a STRUCT of undeclared fields. */
function pickFields(object: Typed, fields: readonly StructField[]): Typed {
  const names = fields.map(({ name }) => ({ text: name, exact: name !== name.toUpperCase() }));
  const shape = shapeOf(object);
  const picked = names.map((name) => ({ name: name.text, type: typeWithShape(shape.member(name)) }));
  const members = expect(object, { kind: 'MAP', key: STRING, value: object.type });
  const run = (map: Map<string, Value>): Value =>
    names.map((name) =>
      map.get(map.has(name.text) ? name.text : ([...map.keys()].findLast((key) => namesField(name, key)) ?? name.text)),
    );
  return apply(`fields ${JSON.stringify(names)}`, { kind: 'STRUCT', fields: picked }, [members], object.span, run);
}

function holdsUndeclared(type: SqlType): boolean {
  return holds(type, ({ kind }) => kind === 'JSON');
}

/** Converts a container that holds undeclared values part by part, so that each is checked against its own shape. */
function convertUndeclared(expression: Typed, type: SqlType, convert: (part: Typed, to: SqlType) => Typed): Typed {
  const opened =
    type.kind === 'STRUCT' && isUndeclared(expression) ? pickFields(expression, type.fields) : expect(expression, type);
  const own = opened.type;
  if (own.kind !== type.kind) return opened;
  const targets =
    own.kind === 'STRUCT' && type.kind === 'STRUCT'
      ? own.fields.map(({ name }) => fieldType(type.fields, name))
      : partsOf(type);
  return convertParts(opened, (part, index) => {
    const target = targets[index] as SqlType;
    return target.kind === 'NULL' ? part : convert(part, target);
  });
}

export function cast(given: Typed, type: SqlType): Typed {
  const opens = partsOf(type).length > 0 && holdsUndeclared(given.type);
  const expression = opens ? convertUndeclared(given, type, cast) : given;
  const { span } = expression;
  const convert = converterFor(expression.type, type);
  if (!convert) {
    const message = `${typeName(given.type)} cannot be cast to ${typeName(type)}.`;
    throw new RiffleError('TYPE_MISMATCH', message, { span });
  }
  if (convert === unchanged && expression.type.kind === type.kind) return { ...expression, type };
  return apply(`CAST ${typeName(type)}`, type, [expression], span, convert);
}

/** Converts a literal now, so that a bad one is refused instead of failing on every record. */
export function convertConstant(expression: Typed, type: SqlType): Typed {
  if (expression.kind !== 'constant') return cast(expression, type);
  const { value, span } = expression;
  try {
    return constant(isNull(value) ? null : converterFor(expression.type, type)?.(value), type, span);
  } catch (error) {
    throw error instanceof ValueError ? new RiffleError('TYPE_MISMATCH', `${error.message}.`, { span }) : error;
  }
}

/** To a type that holds every value of the expression's own. */
export function widen(given: Typed, type: SqlType): Typed {
  if (typeName(given.type) === typeName(type)) return given;
  const expression = holdsUndeclared(given.type) ? convertUndeclared(given, type, widen) : given;
  const sameForm =
    isNumeric(expression.type) && isNumeric(type) && type.kind !== 'DOUBLE' && expression.type.kind !== 'DOUBLE';
  return sameForm || typeName(expression.type) === typeName(type) ? expression : convertConstant(expression, type);
}

/** Over undeclared records nobody chose a width for any whole number, so none may wrap. */
export function unbounded(expression: Typed): Typed {
  const { kind } = expression.type;
  return kind === 'INT' || kind === 'BIGINT' ? { ...expression, type: INFERRED_BIGINT } : expression;
}

/** A value that must take one type with others. */
export interface Candidate {
  readonly type: SqlType;
  readonly literal: boolean;
}

export function candidateOf(expression: Typed): Candidate {
  return { type: carriedType(expression), literal: expression.kind === 'constant' };
}

/** Undeclared values among literals that JSON can hold stay as they were read. Among others, they follow those. */
export function unifyTypes(candidates: readonly Candidate[]): SqlType | undefined {
  const undeclared = candidates.filter(({ type }) => type.kind === 'JSON');
  const others = candidates.filter(({ type }) => type.kind !== 'JSON' && type.kind !== 'NULL');
  const [first] = undeclared;
  if (first && others.every(({ type, literal }) => literal && converterFor(type, first.type))) return first.type;
  let common: SqlType | undefined = { kind: 'NULL' };
  for (const { type } of [...others, ...undeclared]) common &&= commonType(common, type);
  return common;
}
