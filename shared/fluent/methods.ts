import { entryOf } from '../entry-of.ts';
import type { Span } from '../errors.ts';
import type { WrittenType } from '../ksql/ast.ts';
import { invalid } from '../ksql/check/definitions.ts';
import { didYouMean } from '../suggest.ts';
import { byType } from './by-type.ts';
import { lambdaOf } from './functions.ts';
import { elementOf, subscript } from './members.ts';
import { convert } from './operators.ts';
import {
  asText,
  BOOLEAN,
  call,
  choose,
  compare,
  compute,
  expressionOf,
  INT,
  integer,
  numberLike,
  plus,
  STRING,
  scalar,
  string,
  toScalar,
  UNKNOWN,
} from './scalars.ts';
import { untranslatable } from './syntax.ts';
import { argumentsOf, type Call, expectKind, literalInteger, type Scalar, type Value } from './values.ts';
import { METHODS } from './vocabulary.ts';

type Method = (subject: Scalar, site: Call) => Scalar;

function lengthOf(text: Value, span: Span): Scalar {
  return call('LEN', [text], span, INT);
}

/** In `shape`, `x` stands for the part, whose own `%` and `_` stay plain. */
function likePart(text: Scalar, part: string, shape: string, span: Span): Scalar {
  const escapes = /[%_]/.test(part);
  const pattern = shape.replace('x', () => (escapes ? part.replace(/[%_!]/g, '!$&') : part));
  const like = { operand: text.expression, pattern: string(pattern, span).expression, negated: false };
  return scalar({ kind: 'like', ...like, escape: escapes ? '!' : undefined, span }, BOOLEAN);
}

function affix(shape: 'x%' | '%x'): Method {
  return (text, site) => {
    const [part] = argumentsOf(site, 1);
    const { span } = site;
    if (part.kind === 'text') return likePart(text, part.value, shape, span);
    const length = lengthOf(part, span);
    const start = shape === 'x%' ? integer(1, span) : plus(compute(lengthOf(text, span), '-', length, span), 1);
    return compare(call('SUBSTRING', [text, start, length], span), '=', part, span);
  };
}

function includes(subject: Scalar, site: Call): Scalar {
  const [part] = argumentsOf(site, 1);
  const { span } = site;
  if (subject.expression.kind === 'array') {
    const list = subject.expression.elements;
    if (list.length === 0) return scalar({ kind: 'boolean', value: false, span }, BOOLEAN);
    const nothing = list.find(({ kind }) => kind === 'null');
    if (nothing) throw invalid('In ksql, no value is among nulls.', nothing.span, 'Add || value === null instead.');
    return scalar({ kind: 'in', operand: expressionOf(part), list, negated: false, span }, BOOLEAN);
  }
  const array = (elements: Scalar): Scalar => call('ARRAY_CONTAINS', [elements, part], span, BOOLEAN);
  const sought = toScalar(part).type?.kind;
  if (!subject.type && sought && sought !== 'STRING') return array(subject);
  const text = (whole: Scalar): Scalar =>
    part.kind === 'text'
      ? likePart(whole, part.value, '%x%', span)
      : compare(call('INSTR', [whole, asText(part)], span), '>', integer(0, span), span);
  return byType(subject, { text, array });
}

/** For a method that arrays have too, but with no like function in ksql. */
function ofText(subject: Scalar, { name, nameSpan }: Call, hint: string, text: (text: Scalar) => Scalar): Scalar {
  if (subject.type?.kind === 'ARRAY') throw untranslatable(`.${name}() on an array`, hint, nameSpan);
  return byType(subject, { text });
}

function part(subject: Scalar, site: Call): Scalar {
  const { name, span } = site;
  const positions = argumentsOf(site, 1, 2).map((arg) => {
    const position = literalInteger(arg);
    if (position !== undefined) return position;
    const hint = 'Use substring(text, from, length), which counts from 1.';
    throw untranslatable(`.${name}() with a position that is not written out`, hint, arg.span);
  });
  const [start = 0, end] =
    name === 'slice' ? positions : positions.map((each) => Math.max(0, each)).sort((a, b) => a - b);
  return ofText(subject, site, 'Use slice(array, from, to), which counts from 1 and includes both ends.', (text) => {
    const from = integer(start < 0 ? start : start + 1, span);
    if (end === undefined) return call('SUBSTRING', [text, from], span, STRING);
    if (start >= 0 && end >= 0)
      return call('SUBSTRING', [text, from, integer(Math.max(0, end - start), span)], span, STRING);
    const offset = (position: number): Scalar =>
      position < 0
        ? call('GREATEST', [plus(lengthOf(text, span), position), integer(0, span)], span)
        : integer(position, span);
    const length = call('GREATEST', [compute(offset(end), '-', offset(start), span), integer(0, span)], span);
    return call('SUBSTRING', [text, from, length], span, STRING);
  });
}

/** LPAD and RPAD would cut a text that is longer. */
function pad(name: string): Method {
  return (text, site) => {
    const { span } = site;
    const [length, padding = string(' ', span)] = argumentsOf(site, 1, 2);
    const padded = call(name, [text, length, padding], span, STRING);
    if (padding.kind === 'text' && padding.value === '') return text;
    return choose(compare(lengthOf(text, span), '<', length, span), padded, text, span);
  };
}

function replaceAll(text: Scalar, site: Call): Scalar {
  const args = argumentsOf(site, 2);
  if (args[1].kind === 'text' && /\$[$&`']/.test(args[1].value)) {
    throw untranslatable('a $ pattern in a replacement', 'Use replace(text, old, new) for plain text.', args[1].span);
  }
  return call('REPLACE', [text, ...args], site.span, STRING);
}

function elementType({ type }: Scalar): WrittenType | undefined {
  return type?.kind === 'ARRAY' ? type.element : undefined;
}

function callback(array: Scalar, site: Call): Scalar {
  return lambdaOf(expectKind(argumentsOf(site, 1)[0], 'arrow'), [elementType(array)]);
}

function filter(array: Scalar, site: Call): Scalar {
  return call('FILTER', [array, callback(array, site)], site.span, {
    kind: 'ARRAY',
    element: elementType(array) ?? UNKNOWN,
  });
}

function count(array: Scalar, span: Span): Scalar {
  return call('ARRAY_LENGTH', [array], span, INT);
}

function direct(name: string, type: WrittenType, most = 0): Method {
  return (subject, site) => call(name, [subject, ...argumentsOf(site, 0, most)], site.span, type);
}

const TRANSLATIONS: Readonly<Record<Exclude<keyof typeof METHODS, 'length'>, Method>> = {
  at: (subject, site) => elementOf(subject, argumentsOf(site, 1)[0], true, site.span),
  includes,
  concat: (subject, { args, span }) =>
    byType(subject, {
      text: (text) => call('CONCAT', [text, ...args.map(asText)], span, STRING),
      array: (array) => args.reduce<Scalar>((all, next) => call('ARRAY_CONCAT', [all, next], span, array.type), array),
    }),
  toString: (subject: Scalar, site: Call) => {
    argumentsOf(site, 0);
    return convert(subject, STRING, site.span);
  },
  toUpperCase: direct('UCASE', STRING),
  toLowerCase: direct('LCASE', STRING),
  trim: direct('TRIM', STRING),
  startsWith: affix('x%'),
  endsWith: affix('%x'),
  indexOf: (subject, site) =>
    ofText(subject, site, 'Use .includes(value).', (text) =>
      plus(call('INSTR', [text, ...argumentsOf(site, 1)], site.span, INT), -1),
    ),
  substring: part,
  slice: part,
  padStart: pad('LPAD'),
  padEnd: pad('RPAD'),
  split: (text, site) => call('SPLIT', [text, ...argumentsOf(site, 1)], site.span, { kind: 'ARRAY', element: STRING }),
  replaceAll,
  map: (array, site) => {
    const lambda = callback(array, site);
    return call('TRANSFORM', [array, lambda], site.span, { kind: 'ARRAY', element: lambda.type ?? UNKNOWN });
  },
  filter,
  find: (array, site) => subscript(filter(array, site), integer(1, site.span), site.span),
  some: (array, site) => compare(count(filter(array, site), site.span), '>', integer(0, site.span), site.span),
  every: (array, site) => compare(count(filter(array, site), site.span), '=', count(array, site.span), site.span),
  reduce: (array, site) => {
    const [step, start] = argumentsOf(site, 2);
    const initial = toScalar(start);
    const lambda = lambdaOf(expectKind(step, 'arrow'), [initial.type, elementType(array)]);
    const total = numberLike(initial, [lambda]);
    return call('REDUCE', [array, total, lambda], site.span, total.type);
  },
  join: direct('ARRAY_JOIN', STRING, 1),
  get: (map, site) => subscript(map, argumentsOf(site, 1)[0], site.span),
  has: (map, site) =>
    call('ARRAY_CONTAINS', [call('MAP_KEYS', [map], site.span), ...argumentsOf(site, 1)], site.span, BOOLEAN),
};

const ADVICE: Readonly<Record<string, string>> = {
  replace: 'It replaces only the first occurrence, which ksql cannot. Use .replaceAll(old, new).',
  length: 'Write .length, with no brackets.',
  sort: 'Use arraySort(array).',
  toFixed: 'Use round(number, places), or cast<decimal<10, 2>>(number).',
  match: "Use /pattern/.test(text), or regexpExtract('pattern', text).",
  like: "Write like(text, 'a%').",
  charAt: 'Use .at(index).',
};

/** The methods of JavaScript's texts, arrays and maps, where ksql can give the same answer. */
export function callMethod(subject: Value, site: Call): Scalar {
  const { name, nameSpan } = site;
  if (subject.kind === 'row') {
    const hint = 'For an aggregate, call groupBy first. With no key, it makes one group of all the rows.';
    throw invalid(`A record has fields, and no method ${name}().`, nameSpan, hint);
  }
  const method = entryOf<Method>(TRANSLATIONS, name);
  if (method)
    return method(
      toScalar(subject, subject.kind === 'fields' ? { kind: 'MAP', key: STRING, value: UNKNOWN } : undefined),
      site,
    );
  const hint = entryOf(ADVICE, name) ?? didYouMean(name, Object.keys(METHODS));
  throw untranslatable(
    `the method .${name}()`,
    hint ?? "ksql's functions are called by name, as in lcase(t.name).",
    nameSpan,
  );
}
