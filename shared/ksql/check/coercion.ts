import { RiffleError } from '../../errors.ts';
import { type DecimalDigits, isNumeric, type SqlType, typeName } from '../../types.ts';
import { converterFor, unchanged } from '../../values/cast.ts';
import { isNull, ValueError } from '../../values/value.ts';
import { INFERRED_BIGINT, INFERRED_DECIMAL, Shape } from './shape.ts';
import { apply, constant, DOUBLE, descendants, JSON_TYPE, node, type Typed } from './typed.ts';

export function isUndeclared({ type }: Typed): boolean {
  return type.kind === 'JSON';
}

export function shapeOf(expression: Typed): Shape {
  return expression.shape ?? new Shape();
}

/** Whether an undeclared field can be read as this type. */
export function canExpect(type: SqlType): boolean {
  return isNumeric(type) || ['STRING', 'BOOLEAN', 'TIMESTAMP', 'DATE', 'TIME'].includes(type.kind);
}

/**
 * Reads an undeclared field as the kind of value that its use calls for. A number stays exact, whichever numeric type
 * was wanted. Any other expression is returned as it is.
 */
export function expect(expression: Typed, wanted: SqlType, strict = false): Typed {
  if (!isUndeclared(expression) || !canExpect(wanted)) return expression;
  const type = isNumeric(wanted) ? shapeOf(expression).numericType : wanted;
  if (!isNumeric(type) && type.kind !== 'STRING' && type.kind !== 'BOOLEAN') return cast(expression, type);
  const parts = node(
    `as ${type.kind}${strict && type.kind === 'STRING' ? '!' : ''}`,
    type,
    [expression],
    expression.span,
  );
  return { kind: 'expect', strict: strict && type.kind === 'STRING', ...parts };
}

/** For a use that has no type of its own to offer. Until a value has been seen, a number is assumed. */
export function expectLikely(expression: Typed): Typed {
  const likely = shapeOf(expression).likelyType;
  return expect(expression, canExpect(likely) ? likely : INFERRED_BIGINT, true);
}

/** The answer now depends on the undeclared numbers in here being whole, so a fraction must restart the run. */
export function relyOnWhole(expression: Typed): void {
  if (expression.type.kind !== 'BIGINT' || !expression.type.unbounded) return;
  for (const each of descendants(expression))
    if (each.kind === 'expect' && each.type.kind === 'BIGINT') each.strict = true;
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

/** The type that holds the values of both, if there is one. */
export function commonType(left: SqlType, right: SqlType): SqlType | undefined {
  if (left.kind === 'NULL' || right.kind === 'NULL') return left.kind === 'NULL' ? right : left;
  if (isNumeric(left) && isNumeric(right)) return widerNumeric(left, right);
  if (left.kind === 'ARRAY' && right.kind === 'ARRAY') {
    const element = commonType(left.element, right.element);
    return element && { kind: 'ARRAY', element };
  }
  if (left.kind === 'MAP' && right.kind === 'MAP') {
    const [key, value] = [commonType(left.key, right.key), commonType(left.value, right.value)];
    return key && value && { kind: 'MAP', key, value };
  }
  return typeName(left) === typeName(right) ? left : undefined;
}

export function cast(expression: Typed, type: SqlType): Typed {
  const { span } = expression;
  const convert = converterFor(expression.type, type);
  if (!convert) {
    const message = `${typeName(expression.type)} cannot be cast to ${typeName(type)}.`;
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
export function widen(expression: Typed, type: SqlType): Typed {
  const sameForm = isNumeric(expression.type) && isNumeric(type) && type.kind !== 'DOUBLE';
  return sameForm || typeName(expression.type) === typeName(type) ? expression : convertConstant(expression, type);
}

/** An undeclared field, or a literal that is the same as a value read from JSON. */
function asCell(expression: Typed): Typed | undefined {
  if (isUndeclared(expression)) return expression;
  const isPlain =
    expression.kind === 'constant' &&
    (expression.value === null || ['string', 'number', 'boolean'].includes(typeof expression.value));
  return isPlain && !['DATE', 'TIME', 'TIMESTAMP', 'DOUBLE'].includes(expression.type.kind)
    ? { ...expression, type: JSON_TYPE }
    : undefined;
}

/** Over undeclared records nobody chose a width for any whole number, so none may wrap. */
export function unbounded(expression: Typed): Typed {
  const { kind } = expression.type;
  return kind === 'INT' || kind === 'BIGINT' ? { ...expression, type: INFERRED_BIGINT } : expression;
}

/** Brings expressions that may stand in for each other to one type. Undeclared fields among literals stay as read. */
export function unify(expressions: readonly Typed[]): { type: SqlType; args: Typed[] } | undefined {
  const guide = expressions.find(({ type }) => type.kind !== 'JSON' && type.kind !== 'NULL');
  const cells = expressions.some(isUndeclared) ? expressions.map(asCell) : [undefined];
  if (cells.every((cell) => cell !== undefined)) return { type: JSON_TYPE, args: cells };
  const settled = expressions.map((each) => (guide ? expect(each, guide.type) : each));
  let type: SqlType | undefined = { kind: 'NULL' };
  for (const each of settled) type &&= commonType(type, each.type);
  const common = type;
  return common && { type: common, args: settled.map((each) => widen(each, common)) };
}
