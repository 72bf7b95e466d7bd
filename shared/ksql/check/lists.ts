import { RiffleError, type Span } from '../../errors.ts';
import { isNumeric, type SqlType, typeName } from '../../types.ts';
import { parseExact } from '../../values/exact.ts';
import { isNull, type Value } from '../../values/value.ts';
import { candidateOf, commonType, isTime, isUndeclared, joinContainers, unifyTypes, widen } from './coercion.ts';
import { partsOf, withParts } from './lambdas.ts';
import { numberType } from './literals.ts';
import { carriedType, type Typed } from './typed.ts';

/** As `commonType`, but a STRUCT may lack fields that another has, and a DATE may stand among TIMESTAMPs. */
function merged(left: SqlType, right: SqlType): SqlType | undefined {
  if ([left.kind, right.kind].sort().join() === 'DATE,TIMESTAMP') return { kind: 'TIMESTAMP' };
  return left.kind === right.kind && ['ARRAY', 'MAP', 'STRUCT'].includes(left.kind)
    ? joinContainers(left, right, merged)
    : commonType(left, right);
}

/** The values at each part of some literals of one container type. */
function valuesAt(values: readonly Value[], type: SqlType, index: number): Value[] {
  return values.flatMap((value): readonly Value[] => {
    if (isNull(value)) return [];
    if (type.kind === 'MAP') return [...(value as Map<Value, Value>)].map((entry) => entry[index]);
    return type.kind === 'ARRAY' ? (value as Value[]) : [(value as Value[])[index]];
  });
}

/** The type that literals are read as after values of type `before`: `'2'` after a number, `2` after text. */
function adapted(values: readonly Value[], type: SqlType, before: SqlType): SqlType {
  if (type.kind === before.kind) {
    const targets =
      type.kind === 'STRUCT' && before.kind === 'STRUCT'
        ? type.fields.map((field) => (before.fields.find(({ name }) => name === field.name) ?? field).type)
        : partsOf(before);
    const parts = partsOf(type).map((part, index) =>
      adapted(valuesAt(values, type, index), part, targets[index] as SqlType),
    );
    return withParts(type, parts);
  }
  if (before.kind === 'STRING') return isNumeric(type) || type.kind === 'BOOLEAN' ? before : type;
  if (type.kind !== 'STRING') return type;
  if (!isNumeric(before)) return before.kind === 'BOOLEAN' || isTime(before) ? before : type;
  // Text that is no number is refused when it is converted.
  return values.reduce<SqlType>((widest, value) => {
    const text = String(value).trim();
    return (parseExact(text) !== undefined && commonType(widest, numberType(text))) || widest;
  }, before);
}

function listType(items: readonly Typed[]): SqlType | undefined {
  if (items.some(isUndeclared)) return unifyTypes(items.map(candidateOf));
  let common: SqlType | undefined = { kind: 'NULL' };
  for (const item of items) {
    common &&= merged(common, item.kind === 'constant' ? adapted([item.value], item.type, common) : carriedType(item));
  }
  return common;
}

/** `subject` starts a sentence: "The results of this CASE". */
export function noCommonType(subject: string, items: readonly Typed[], span: Span): RiffleError {
  const types = [...new Set(items.map(({ type }) => typeName(type)))].join(', ');
  const message =
    types === 'NULL'
      ? `${subject} are all NULL, so they have no type.`
      : `${subject} (${types}) have no type in common.`;
  return new RiffleError('TYPE_MISMATCH', message, { span, hint: 'CAST them to one type.' });
}

/** Brings the items of an IN list or a constructor to one type. Literals follow what stands before them. */
export function unifyList(subject: string, items: readonly Typed[], span: Span): { type: SqlType; args: Typed[] } {
  const type = listType(items);
  if (!type || type.kind === 'NULL') throw noCommonType(subject, items, span);
  return { type, args: items.map((item) => widen(item, type)) };
}
