import { RiffleError, type Span } from '../errors.ts';
import { canonicalName, type Identifier } from '../ksql/ast.ts';
import { invalid } from '../ksql/check/definitions.ts';
import { PSEUDO_COLUMNS } from '../ksql/check/typed.ts';
import { didYouMean } from '../suggest.ts';
import { byType } from './by-type.ts';
import { claimedType, columnName, declaredName, resolveName } from './names.ts';
import {
  call,
  choose,
  compare,
  expressionOf,
  INT,
  integer,
  isNumber,
  plus,
  STRING,
  scalar,
  string,
  toScalar,
} from './scalars.ts';
import { untranslatable } from './syntax.ts';
import {
  type Fields,
  type Group,
  literalInteger,
  misplaced,
  type Property,
  type Row,
  type Scalar,
  type Value,
} from './values.ts';
import { GROUP_MEMBERS } from './vocabulary.ts';

const OF_EVERY_ROW: readonly string[] = [...PSEUDO_COLUMNS, 'WINDOWSTART', 'WINDOWEND'];

/** A member's name as the script spells it, and as ksql will. */
export interface Key {
  readonly key: string;
  readonly name: Identifier;
}

export function keyOf(key: string, span: Span): Key {
  return { key, name: columnName(key, span) };
}

function noMember(owner: string, { key, name }: Key, known: readonly string[], advice = ''): RiffleError {
  const hint = didYouMean(key, known) ?? `It has ${known.join(', ') || 'none'}${advice}.`;
  return new RiffleError('UNKNOWN_COLUMN', `${owner} has no field "${key}".`, { span: name.span, hint });
}

function columnOf({ alias, columns, entity }: Row, member: Key, span: Span): Scalar {
  const canonical = declaredName(member.key);
  const described = entity?.fields.find((field) => declaredName(field.name) === canonical);
  if (entity && !described && !OF_EVERY_ROW.includes(canonical)) {
    throw noMember(
      entity.name,
      member,
      entity.fields.map((field) => field.name),
    );
  }
  const { name, found } = resolveName(member.name, columns);
  const type = found && found.type.kind !== 'JSON' ? found.type : described && claimedType(described.type);
  return scalar({ kind: 'column', source: alias && { ...alias, span }, name, span }, type);
}

/** In `{ total: 0, ...t }` the record's own total wins. */
export function spreadOver(properties: Map<string, Property>, record: Row | Scalar): void {
  const struct = record.kind === 'scalar' && record.type?.kind === 'STRUCT' ? record.type.fields : undefined;
  const listed = record.kind === 'row' ? (record.entity?.fields ?? record.columns) : struct;
  for (const [key, property] of properties) {
    if (!listed?.length) properties.set(key, { ...property, isInDoubt: true });
    else if (listed.some(({ name }) => name.toUpperCase() === key.toUpperCase())) properties.delete(key);
  }
}

function propertyOf({ properties, spreads }: Fields, member: Key, span: Span): Value {
  const property = properties.find(({ key }) => key === member.key);
  if (property?.isInDoubt) {
    const hint = `Put the spread first. For a default, write ${member.key}: t.${member.key} ?? value.`;
    throw invalid(`"${member.key}" could also be of the record that is spread after it.`, span, hint);
  }
  if (property) return property.value;
  const [spread, another] = spreads;
  if (another) throw invalid(`"${member.key}" could be of more than one record.`, span, 'Select it by name.');
  if (spread) return memberOf(spread, member, span);
  throw noMember(
    'This object',
    member,
    properties.map(({ key }) => key),
  );
}

function memberOfGroup({ key }: Group, member: Key, span: Span): Value {
  if (member.key === 'key' && key) return key;
  if (member.key === 'key') throw invalid('These rows are not grouped by a key.', span, 'Give groupBy a function.');
  if (!Object.hasOwn(GROUP_MEMBERS, member.key)) {
    throw noMember(
      'A group',
      member,
      Object.keys(GROUP_MEMBERS),
      ', and aggregates such as g.count() and g.sum(t => t.n)',
    );
  }
  const name = { ...member.name, text: canonicalName(member.name) };
  return scalar({ kind: 'column', name, span }, { kind: 'BIGINT' });
}

export function subscript(base: Scalar, index: Value, span: Span): Scalar {
  const { type } = base;
  const held = type?.kind === 'ARRAY' ? type.element : type?.kind === 'MAP' ? type.value : undefined;
  return scalar({ kind: 'subscript', base: base.expression, index: expressionOf(index), span }, held);
}

function fieldOf(base: Scalar, member: Key, span: Span): Scalar {
  if (base.type?.kind === 'MAP') return subscript(base, string(member.key, member.name.span), span);
  const { name, found } = resolveName(member.name, base.type?.kind === 'STRUCT' ? base.type.fields : []);
  return scalar({ kind: 'field', base: base.expression, name, span }, found?.type);
}

/** `base.name` */
export function memberOf(base: Value, member: Key, span: Span): Value {
  if (base.kind === 'row') return columnOf(base, member, span);
  if (base.kind === 'fields') return propertyOf(base, member, span);
  if (base.kind === 'group') return memberOfGroup(base, member, span);
  if (base.kind === 'query') throw invalid(`A step needs its brackets: ${member.key}(…).`, member.name.span);
  const subject = toScalar(base);
  if (member.key === 'size' && subject.type?.kind === 'MAP') {
    throw untranslatable('.size of a map', "Write mapKeys(map).length, or map.get('size') for that key.", span);
  }
  if (member.key !== 'length') return fieldOf(subject, member, span);
  return byType(subject, {
    text: (text) => call('LEN', [text], span, INT),
    array: (array) => call('ARRAY_LENGTH', [array], span, INT),
    object: (object) => fieldOf(object, member, span),
  });
}

/** JavaScript counts from 0, and ksql from 1. Both count back from -1, but in JavaScript only `at` does. */
export function elementOf(subject: Scalar, index: Value, countsBack: boolean, span: Span): Scalar {
  const literal = literalInteger(index);
  const isBack = literal !== undefined && literal < 0;
  if (isBack && !countsBack && subject.type?.kind !== 'MAP') {
    throw invalid('A negative index finds nothing in JavaScript.', index.span, `Write .at(${literal}).`);
  }
  const isForward = compare(index, '>=', integer(0, index.span), index.span);
  const written = isBack ? toScalar(index) : plus(index, 1);
  const position = literal === undefined ? choose(isForward, written, countsBack ? index : undefined, span) : written;
  // SUBSTRING gives the nearest character, or none, for a position that the text lacks.
  const characterOf = (text: Scalar): Scalar => {
    const distance =
      literal === undefined ? call('ABS', [position], span) : integer(isBack ? -literal : literal + 1, span);
    const character = call('SUBSTRING', [text, position, integer(1, span)], span, STRING);
    return choose(compare(call('LEN', [text], span), '>=', distance, span), character, undefined, span);
  };
  const forms = {
    text: characterOf,
    array: (array: Scalar) => subscript(array, position, span),
    object: (map: Scalar) => subscript(map, map.type ? index : asKey(index), span),
  };
  return byType(subject, forms, 'array');
}

/** The keys of an undeclared object are text. */
function asKey(index: Value): Value {
  const literal = literalInteger(index);
  return literal === undefined ? index : string(String(literal), index.span);
}

/** `base[index]` */
export function indexInto(base: Value, index: Value, span: Span): Value {
  const isObject = base.kind === 'row' || base.kind === 'fields' || base.kind === 'group';
  if (index.kind === 'exact name') {
    const member = { key: index.name.text, name: index.name };
    return isObject ? memberOf(base, member, span) : fieldOf(toScalar(base), member, span);
  }
  if (index.kind === 'text' && isObject) return memberOf(base, keyOf(index.value, index.span), span);
  if (base.kind === 'row' || base.kind === 'group') throw misplaced(index, "a column's name in quotes");
  const subject = toScalar(base, { kind: 'MAP', key: STRING, value: { kind: 'JSON' } });
  const key = toScalar(index);
  if (index.kind === 'text' && subject.type?.kind === 'STRUCT')
    return fieldOf(subject, keyOf(index.value, key.span), span);
  if (subject.type?.kind === 'MAP' || key.type?.kind === 'STRING') return subscript(subject, key, span);
  if (subject.type || isNumber(key)) return elementOf(subject, key, false, span);
  const hint = 'Write .at(index) for an array, or .get(key) for a map.';
  throw invalid('Nothing says whether this is a position or a key.', index.span, hint);
}
