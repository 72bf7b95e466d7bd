import { RiffleError, type Span } from '../../errors.ts';
import { didYouMean } from '../../suggest.ts';
import { type SqlType, typeName } from '../../types.ts';
import { valuesEqual } from '../../values/compare.ts';
import type { Value } from '../../values/value.ts';
import { canonicalName, type Identifier } from '../ast.ts';
import { commonType, expect, expectLikely, expectWhole, isUndeclared, shapeOf, widen } from './coercion.ts';
import type { FieldName, Shape } from './shape.ts';
import { apply, type Field, JSON_TYPE, node, type Place, shapeOfType, type Typed } from './typed.ts';

/** As in ksqlDB, a name in upper case matches a JSON field in any case, and one quoted otherwise only itself. */
export function fieldName({ text, quoted }: Pick<Identifier, 'text' | 'quoted'>): FieldName {
  return { text, exact: quoted && text !== text.toUpperCase() };
}

/** What holds a field: the value of one of the query's sources, or a path into it. */
export interface Parent {
  readonly source: number;
  readonly path: readonly FieldName[];
}

export function field(source: number, place: Place, name: string, type: SqlType, span: Span, shape?: Shape): Field {
  const spelt =
    place.in === 'value' ? place.path.map(({ text, exact }) => (exact ? [text] : text.toUpperCase())) : place;
  return { kind: 'field', source, place, name, shape, ...node(`${source} ${JSON.stringify(spelt)}`, type, [], span) };
}

export function declaredField({ source, path }: Parent, name: string, type: SqlType, span: Span, shape?: Shape): Field {
  return field(
    source,
    { in: 'value', path: [...path, fieldName({ text: name, quoted: true })] },
    name,
    type,
    span,
    shape,
  );
}

/** Is labelled with the records' own spelling, where a sample has shown it. */
export function undeclaredField({ source, path }: Parent, parentShape: Shape, name: FieldName, span: Span): Field {
  const label = parentShape.spelling(name) ?? name.text;
  return field(source, { in: 'value', path: [...path, name] }, label, JSON_TYPE, span, parentShape.member(name));
}

function pathOf(base: Typed): Parent | undefined {
  return base.kind === 'field' && base.place.in === 'value'
    ? { source: base.source, path: base.place.path }
    : undefined;
}

function undeclaredMember(base: Typed, name: FieldName, span: Span): Typed {
  const path = pathOf(base);
  const member = undeclaredField(path ?? { source: 0, path: [] }, shapeOf(base), name, span);
  return path ? member : { kind: 'member', name, shape: member.shape, ...node(member.id, JSON_TYPE, [base], span) };
}

/** `base->name` */
export function checkMember(base: Typed, identifier: Identifier, span: Span): Typed {
  if (isUndeclared(base)) return undeclaredMember(base, fieldName(identifier), span);
  if (base.type.kind !== 'STRUCT') {
    throw new RiffleError('TYPE_MISMATCH', `-> needs a STRUCT, but this is a ${typeName(base.type)}.`, {
      span: base.span,
    });
  }
  const name = canonicalName(identifier);
  const names = base.type.fields.map((each) => each.name);
  const index = names.indexOf(name);
  const type = base.type.fields[index]?.type;
  if (!type) {
    const hint = didYouMean(name, names);
    throw new RiffleError('UNKNOWN_COLUMN', `This STRUCT has no field "${name}".`, { span: identifier.span, hint });
  }
  const path = pathOf(base);
  return path
    ? declaredField(path, name, type, span, shapeOfType(type))
    : apply(`->${index}`, type, [base], span, (struct: Value[]) => struct[index]);
}

/** Arrays count from 1, and from -1 backwards. */
export function elementAt<Element>(elements: readonly Element[], position: number): Element | undefined {
  return position === 0 ? undefined : elements.at(position > 0 ? position - 1 : position);
}

function valueAt(map: Map<Value, Value>, key: Value): Value {
  return (typeof key === 'object' ? [...map].find(([each]) => valuesEqual(each, key))?.[1] : map.get(key)) ?? null;
}

/** `base[index]` */
export function checkSubscript(base: Typed, givenIndex: Typed, span: Span): Typed {
  const { type } = base;
  if (type.kind === 'JSON') {
    if (givenIndex.kind === 'constant' && typeof givenIndex.value === 'string') {
      return undeclaredMember(base, { text: givenIndex.value, exact: true }, span);
    }
    const args = [base, expectLikely(givenIndex)];
    return { kind: 'element', shape: shapeOf(base).element, ...node('[]', JSON_TYPE, args, span) };
  }
  const index = type.kind === 'MAP' ? expect(givenIndex, type.key) : expectWhole(givenIndex);
  if (type.kind === 'ARRAY' && (index.type.kind === 'INT' || index.type.kind === 'BIGINT')) {
    const run = (array: Value[], position: number | bigint): Value => elementAt(array, Number(position)) ?? null;
    return apply('[]', type.element, [base, index], span, run);
  }
  if (type.kind === 'MAP' && commonType(type.key, index.type)?.kind === type.key.kind) {
    return apply('[]', type.value, [base, widen(index, type.key)], span, valueAt);
  }
  throw new RiffleError('TYPE_MISMATCH', `A ${typeName(type)} cannot be indexed by ${typeName(index.type)}.`, { span });
}
