import type { Span } from '../errors.ts';
import type { ArithmeticOperator, ComparisonOperator, Expression, WrittenType } from '../ksql/ast.ts';
import { invalid } from '../ksql/check/definitions.ts';
import { UNIT_MS } from '../ksql/words.ts';
import { resolveName } from './names.ts';
import { type Fields, literalInteger, misplaced, propertiesOf, type Scalar, type Value } from './values.ts';

export const STRING: WrittenType = { kind: 'STRING' };
export const BOOLEAN: WrittenType = { kind: 'BOOLEAN' };
export const INT: WrittenType = { kind: 'INT' };
export const BIGINT: WrittenType = { kind: 'BIGINT' };
export const DOUBLE: WrittenType = { kind: 'DOUBLE' };
export const UNKNOWN: WrittenType = { kind: 'JSON' };

export function scalar(expression: Expression, type?: WrittenType): Scalar {
  const isKnown = type && !['JSON', 'NULL', 'NAMED'].includes(type.kind);
  return { kind: 'scalar', expression, type: isKnown ? type : undefined, span: expression.span };
}

export function isNumber({ type }: Scalar): boolean {
  return ['INT', 'BIGINT', 'DOUBLE', 'DECIMAL'].includes(type?.kind ?? '');
}

/** Whether it comes straight from a record, with nothing computed. */
export function isRead({ expression }: Scalar): boolean {
  return ['column', 'field', 'subscript'].includes(expression.kind);
}

/** JavaScript takes any value as true or false, and ksql only a BOOLEAN. */
export function condition(value: Value): Scalar {
  const given = toScalar(value);
  if (!given.type || given.type.kind === 'BOOLEAN') return given;
  const test = isNumber(given) ? 'value !== 0' : given.type.kind === 'STRING' ? "value !== ''" : 'value != null';
  throw invalid('This is not true or false, but a condition is needed here.', given.span, `Compare it: ${test}.`);
}

/** A server wants the choices of COALESCE and the like in one type, so a written number takes that of the others. */
export function numberLike(value: Scalar, others: readonly Scalar[]): Scalar {
  const { expression } = value;
  if (expression.kind !== 'number') return value;
  const suits = ({ type, expression: other }: Scalar): boolean =>
    other.kind !== 'number' && (type?.kind === 'DOUBLE' || (type?.kind === 'BIGINT' && value.type?.kind === 'INT'));
  const type = others.find(suits)?.type;
  return type && type.kind !== value.type?.kind ? cast(value, type, value.span) : value;
}

export function integer(value: number, span: Span): Scalar {
  return scalar({ kind: 'number', text: String(value), span }, INT);
}

/** A text is cut between `$` and `{`, which ksql would otherwise take for a variable. */
export function string(text: string, span: Span): Scalar {
  const pieces = text.split(/(?<=\$)(?=\{)/).map((value) => scalar({ kind: 'string', value, span }, STRING));
  return pieces.length > 1 ? call('CONCAT', pieces, span, STRING) : (pieces[0] as Scalar);
}

export function call(name: string, args: readonly Value[], span: Span, type?: WrittenType): Scalar {
  return scalar({ kind: 'call', name: { text: name, quoted: false, span }, args: args.map(expressionOf), span }, type);
}

export function cast(operand: Value, type: WrittenType, span: Span): Scalar {
  return scalar({ kind: 'cast', operand: expressionOf(operand), type, span }, type);
}

export function compare(left: Value, operator: ComparisonOperator, right: Value, span: Span): Scalar {
  return scalar({ kind: 'comparison', operator, left: expressionOf(left), right: expressionOf(right), span }, BOOLEAN);
}

export function compute(left: Scalar, operator: ArithmeticOperator, right: Scalar, span: Span): Scalar {
  const kinds = ['STRING', 'DOUBLE', ...(left.type && right.type ? ['DECIMAL', 'BIGINT', 'INT'] : [])];
  const kind = kinds.find((each) => each === left.type?.kind || each === right.type?.kind);
  // Only `+` can also be of two texts.
  const otherwise = operator !== '+' || isNumber(left) || isNumber(right) ? INT : undefined;
  const type = kind ? (left.type?.kind === kind ? left.type : right.type) : otherwise;
  return scalar({ kind: 'arithmetic', operator, left: left.expression, right: right.expression, span }, type);
}

/** Adds to a number, in its digits where it is written out. */
export function plus(value: Value, amount: number): Scalar {
  const literal = literalInteger(value);
  if (literal !== undefined) return integer(literal + amount, value.span);
  return compute(toScalar(value), amount < 0 ? '-' : '+', integer(Math.abs(amount), value.span), value.span);
}

export function isNullTest(operand: Value, negated: boolean, span: Span): Scalar {
  return scalar({ kind: 'isNull', operand: expressionOf(operand), negated, span }, BOOLEAN);
}

/** A chain of one operator is one node, as the parser makes it. */
export function logical(operator: 'AND' | 'OR', parts: readonly Expression[], span: Span): Expression {
  const operands = parts.flatMap((each) =>
    each.kind === 'logical' && each.operator === operator ? each.operands : each,
  );
  return operands.length > 1 ? { kind: 'logical', operator, operands, span } : (operands[0] as Expression);
}

/** `test ? result : other`. A chain of them is one CASE. */
export function choose(test: Value, result: Value, other: Value | undefined, span: Span): Scalar {
  const given = [result, ...(other ? [other] : [])].map((each) => toScalar(each));
  const [first, second] = given.map((each) => numberLike(each, given)) as [Scalar, Scalar?];
  const rest = second?.expression;
  const tail = rest?.kind === 'case' && !rest.operand ? rest : { branches: [], otherwise: rest };
  const branches = [{ when: condition(test).expression, result: first.expression }, ...tail.branches];
  return scalar({ kind: 'case', branches, otherwise: tail.otherwise, span }, first.type ?? second?.type);
}

/** For joining to a text. A field of unknown type is left alone, as the engine reads any such field as text. */
export function asText(value: Value): Scalar {
  const given = toScalar(value);
  const isText = given.type ? given.type.kind === 'STRING' : isRead(given) || given.expression.kind === 'null';
  return isText ? given : cast(given, STRING, given.span);
}

export function mapOf(pairs: readonly (readonly [Value, Value])[], span: Span, valueType?: WrittenType): Scalar {
  const entries = pairs.map(([key, value]) => [toScalar(key), toScalar(value, valueType)] as const);
  return scalar(
    { kind: 'map', entries: entries.map(([key, value]) => ({ key: key.expression, value: value.expression })), span },
    { kind: 'MAP', key: entries[0]?.[0].type ?? STRING, value: entries[0]?.[1].type ?? UNKNOWN },
  );
}

export function mapOfFields(fields: Value, wanted?: Extract<WrittenType, { kind: 'MAP' }>): Scalar {
  const pairs = propertiesOf(fields).map(({ key, name: { span }, value }) => {
    const text = string(key, span);
    return [wanted && wanted.key.kind !== 'STRING' ? cast(text, wanted.key, span) : text, value] as const;
  });
  return mapOf(pairs, fields.span, wanted?.value);
}

function structOf(object: Fields, wanted: WrittenType | undefined): Scalar {
  const fields = propertiesOf(object).map((property) => {
    const { name, found } = resolveName(property.name, wanted?.kind === 'STRUCT' ? wanted.fields : []);
    return { name, value: toScalar(property.value, found?.type) };
  });
  return scalar(
    { kind: 'struct', fields: fields.map(({ name, value }) => ({ name, value: value.expression })), span: object.span },
    {
      kind: 'STRUCT',
      fields: fields.map(({ name, value }) => ({
        name: name.quoted ? name.text : name.text.toUpperCase(),
        type: value.type ?? UNKNOWN,
      })),
    },
  );
}

/** `wanted` is the type of the column that the value is for, which tells a MAP from a STRUCT. */
export function toScalar(value: Value, wanted?: WrittenType): Scalar {
  const { span } = value;
  switch (value.kind) {
    case 'scalar':
      return value;
    case 'text':
      return string(value.value, span);
    case 'fields':
      return wanted?.kind === 'MAP' ? mapOfFields(value, wanted) : structOf(value, wanted);
    case 'list': {
      const elements = value.elements.map((each) =>
        toScalar(each, wanted?.kind === 'ARRAY' ? wanted.element : undefined),
      );
      const element = elements.find(({ type }) => type)?.type ?? UNKNOWN;
      return scalar({ kind: 'array', elements: elements.map(expressionOf), span }, { kind: 'ARRAY', element });
    }
    case 'duration': {
      const [count, unit] = [literalInteger(value.amount), UNIT_MS[value.unit]];
      if (count !== undefined && Number.isSafeInteger(count * unit)) return integer(count * unit, span);
      // As INTs, 25 days of milliseconds would wrap.
      return compute(value.amount, '*', cast(integer(unit, span), BIGINT, span), span);
    }
    case 'row':
      throw invalid('A whole record is not a value.', span, 'Name a field, as in t.id, or spread it: ({ ...t }).');
    case 'group':
      throw invalid('A whole group is not a value.', span, 'Use g.key, or an aggregate such as g.count().');
    default:
      throw misplaced(value, 'a value');
  }
}

export function expressionOf(value: Value): Expression {
  return toScalar(value).expression;
}
