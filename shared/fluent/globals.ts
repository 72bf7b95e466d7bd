import type { RegExpLiteral } from '@babel/types';
import { entryOf } from '../entry-of.ts';
import type { Span } from '../errors.ts';
import type { WrittenType } from '../ksql/ast.ts';
import { didYouMean } from '../suggest.ts';
import { convert } from './operators.ts';
import {
  call,
  cast,
  choose,
  compare,
  DOUBLE,
  INT,
  integer,
  isNullTest,
  mapOf,
  STRING,
  string,
  toScalar,
  UNKNOWN,
} from './scalars.ts';
import { spanOf, untranslatable } from './syntax.ts';
import { argumentsOf, type Call, expectKind, misplaced, type Scalar, type Value } from './values.ts';

type Global = (site: Call) => Scalar;

/** With no type, the result has that of the argument. */
function ofOne(name: string, type?: WrittenType): Global {
  return (site) => call(name, argumentsOf(site, 1), site.span, type ?? toScalar(argumentsOf(site, 1)[0]).type ?? INT);
}

function extreme(name: string): Global {
  return (site) => call(name, argumentsOf(site, 1, Infinity), site.span, INT);
}

/** LOG divides two logarithms, and so misses the whole answer for some powers: of 1000 it gives 2.9999999999999996. */
function logarithm(base: number): Global {
  return (site) => {
    const { span } = site;
    const [value] = argumentsOf(site, 1);
    const near = call('LOG', [integer(base, span), value], span, DOUBLE);
    const whole = cast(call('ROUND', [near], span), DOUBLE, span);
    return choose(compare(call('POWER', [integer(base, span), whole], span), '=', value, span), whole, near, span);
  };
}

const REAL = ['acos', 'asin', 'atan', 'cbrt', 'cos', 'cosh', 'exp', 'sin', 'sinh', 'sqrt', 'tan', 'tanh'];

const GLOBALS: Readonly<Record<string, Global>> = {
  ...Object.fromEntries(REAL.map((name) => [`Math.${name}`, ofOne(name.toUpperCase(), DOUBLE)])),
  'Math.abs': ofOne('ABS'),
  'Math.ceil': ofOne('CEIL'),
  'Math.floor': ofOne('FLOOR'),
  'Math.round': ofOne('ROUND', INT),
  'Math.trunc': ofOne('TRUNC', INT),
  'Math.sign': ofOne('SIGN', INT),
  'Math.log': ofOne('LN', DOUBLE),
  'Math.log2': logarithm(2),
  'Math.log10': logarithm(10),
  'Math.min': extreme('LEAST'),
  'Math.max': extreme('GREATEST'),
  'Math.pow': (site) => call('POWER', argumentsOf(site, 2), site.span, DOUBLE),
  'Math.atan2': (site) => call('ATAN2', argumentsOf(site, 2), site.span, DOUBLE),
  'Math.random': (site) => call('RANDOM', argumentsOf(site, 0), site.span, DOUBLE),
  'Date.now': (site) => call('UNIX_TIMESTAMP', argumentsOf(site, 0), site.span, { kind: 'BIGINT' }),
  'JSON.stringify': ofOne('TO_JSON_STRING', STRING),
  'Object.keys': ofOne('MAP_KEYS', { kind: 'ARRAY', element: UNKNOWN }),
  'Object.values': ofOne('MAP_VALUES', { kind: 'ARRAY', element: UNKNOWN }),
  String: (site) => convert(argumentsOf(site, 1)[0], STRING, site.span),
  Number: (site) => convert(argumentsOf(site, 1)[0], DOUBLE, site.span),
  BigInt: (site) => ({ ...convert(argumentsOf(site, 1)[0], { kind: 'BIGINT' }, site.span), isBigInt: true }),
};

export const NAMESPACES = ['Math', 'Date', 'JSON', 'Object', 'Array', 'Number', 'String', 'console'];

/** JavaScript's own functions. The site's name is whole, as in `Math.abs`. */
export function callGlobal(site: Call): Scalar | undefined {
  if (/(^|\.)parse(Int|Float)$/.test(site.name)) {
    throw untranslatable(`${site.name}()`, 'Use Number(text), or cast<long>(text).', site.nameSpan);
  }
  const global = entryOf(GLOBALS, site.name);
  if (global || !site.name.includes('.')) return global?.(site);
  const hint =
    didYouMean(site.name, Object.keys(GLOBALS)) ?? "ksql's functions are called by name, as in lcase(t.name).";
  throw untranslatable(`${site.name}()`, hint, site.nameSpan);
}

export function globalConstant(name: string, span: Span): Scalar {
  if (name === 'Math.PI') return call('PI', [], span, DOUBLE);
  if (name === 'Math.E') return call('EXP', [integer(1, span)], span, DOUBLE);
  throw untranslatable(name, 'Call it, as in x => Math.abs(x), or write its value out.', span);
}

/** `/pattern/i.test(text)` */
export function testPattern(node: RegExpLiteral, site: Call): Scalar {
  const span = spanOf(node);
  const refused = /[^gimsu]/.exec(node.flags)?.[0];
  if (refused) throw untranslatable(`the flag ${refused}`, 'A pattern can have the flags i, m and s.', span);
  const flags = node.flags.replace(/[gu]/g, '');
  const pattern = string((flags && `(?${flags})`) + node.pattern, span);
  return isNullTest(call('REGEXP_EXTRACT', [pattern, ...argumentsOf(site, 1)], site.span), true, site.span);
}

/** `new Map([[key, value], …])` */
export function mapOfPairs(site: Call): Scalar {
  const pairs = expectKind(argumentsOf(site, 1)[0], 'list').elements.map((pair): [Value, Value] => {
    const [key, value, extra] = expectKind(pair, 'list').elements;
    if (!key || !value || extra) throw misplaced(pair, 'a pair of a key and a value');
    return [key, value];
  });
  return mapOf(pairs, site.span);
}
