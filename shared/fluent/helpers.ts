import { RiffleError, type Span } from '../errors.ts';
import type { Duration, TimeUnit, Window, WrittenType } from '../ksql/ast.ts';
import { invalid } from '../ksql/check/definitions.ts';
import { checkWindow } from '../ksql/check/windows.ts';
import { parseExpression } from '../ksql/parser.ts';
import type { Variables } from '../ksql/variables.ts';
import { TIME_UNITS, UNIT_MS } from '../ksql/words.ts';
import { exactName } from './names.ts';
import { parameter } from './parameter.ts';
import { BOOLEAN, cast, compare, expressionOf, mapOfFields, scalar, toScalar } from './scalars.ts';
import { rewrite } from './trees.ts';
import { argumentsOf, type Call, expectKind, optionsOf, type Value } from './values.ts';
import type { HELPERS } from './vocabulary.ts';

interface Surroundings {
  readonly text: string;
  readonly variables: Variables;
  /** The call's type argument. */
  type(): WrittenType | undefined;
}

type Helper = (site: Call, surroundings: Surroundings) => Value;

/** Parses ksql that a script holds in a string, and points its spans, and any error's, into the script. */
export function parseRaw<Tree>(value: Value, script: string, parse: (text: string) => Tree): Tree {
  const { value: text, span } = expectKind(value, 'text');
  // With an escape in the string, positions no longer line up.
  const linesUp = script.slice(span.start + 1, span.end - 1) === text;
  const move = ({ start, end }: Span): Span =>
    linesUp ? { start: span.start + 1 + start, end: span.start + 1 + end } : span;
  try {
    return rewrite(parse(text), (node) => ('span' in node ? { ...node, span: move(node.span as Span) } : node));
  } catch (error) {
    if (!(error instanceof RiffleError)) throw error;
    throw new RiffleError(error.code, error.message, { hint: error.hint, span: error.span ? move(error.span) : span });
  }
}

/** ksql takes only whole amounts, so `hours(1.5)` becomes 90 minutes. */
export function durationOf(value: Value): Duration {
  const { amount, unit, span } = expectKind(value, 'duration');
  const count = amount.expression.kind === 'number' ? Number(amount.expression.text) : Number.NaN;
  const total = Number((count * UNIT_MS[unit]).toPrecision(15));
  const fitting = [...TIME_UNITS.values()].findLast(
    (each) => UNIT_MS[each] <= UNIT_MS[unit] && total % UNIT_MS[each] === 0,
  );
  if (!fitting || total < 0 || !Number.isSafeInteger(total)) {
    throw invalid(
      'A window needs a number that is written out, and comes to whole milliseconds, 0 or more.',
      amount.span,
    );
  }
  return { amount: total / UNIT_MS[fitting], unit: fitting, span };
}

function windowOf(kind: Window['kind']): Helper {
  return (site) => {
    const { span } = site;
    const [first, ...rest] = argumentsOf(site, 1, kind === 'hopping' ? 3 : 2);
    const stated = kind === 'hopping' && rest[0]?.kind !== 'fields' ? rest.shift() : undefined;
    if (rest[1]) throw invalid('The options come last.', rest[1].span);
    const options = optionsOf(rest[0], ['grace', 'retention', ...(kind === 'hopping' && !stated ? ['advance'] : [])]);
    const { grace, retention, advance = stated } = options;
    const common = {
      size: durationOf(first),
      retention: retention && durationOf(retention),
      grace: grace && durationOf(grace),
      span,
    };
    if (kind === 'hopping' && !advance) {
      throw invalid('A hopping window needs its advance.', span, 'Write hopping(minutes(5), minutes(1)).');
    }
    const window: Window =
      kind === 'hopping' ? { kind, advance: durationOf(advance as Value), ...common } : { kind, ...common };
    checkWindow(window, false, false);
    return { kind: 'window', window, span };
  };
}

function lengthOfTime(unit: TimeUnit): Helper {
  return (site) => ({ kind: 'duration', amount: toScalar(argumentsOf(site, 1)[0]), unit, span: site.span });
}

export const HELPER_TRANSLATIONS: Readonly<Record<keyof typeof HELPERS, Helper>> = {
  tumbling: windowOf('tumbling'),
  hopping: windowOf('hopping'),
  session: windowOf('session'),
  milliseconds: lengthOfTime('MILLISECONDS'),
  seconds: lengthOfTime('SECONDS'),
  minutes: lengthOfTime('MINUTES'),
  hours: lengthOfTime('HOURS'),
  days: lengthOfTime('DAYS'),
  like(site) {
    const [text, pattern, mark] = argumentsOf(site, 2, 3);
    const parts = {
      operand: expressionOf(text),
      pattern: expressionOf(pattern),
      escape: mark && expectKind(mark, 'text').value,
    };
    return scalar({ kind: 'like', ...parts, negated: false, span: site.span }, BOOLEAN);
  },
  between(site) {
    const [value, low, high] = argumentsOf(site, 3);
    const parts = { operand: expressionOf(value), low: expressionOf(low), high: expressionOf(high) };
    return scalar({ kind: 'between', ...parts, negated: false, span: site.span }, BOOLEAN);
  },
  distinctFrom(site) {
    const [one, other] = argumentsOf(site, 2);
    return compare(one, 'IS DISTINCT FROM', other, site.span);
  },
  cast(site, surroundings) {
    const type = surroundings.type();
    if (!type) throw invalid('cast needs a type.', site.nameSpan, 'Write cast<int>(value).');
    return cast(toScalar(argumentsOf(site, 1)[0], type), type, site.span);
  },
  struct: (site) => toScalar(expectKind(argumentsOf(site, 1)[0], 'fields')),
  map: (site) => mapOfFields(argumentsOf(site, 1)[0]),
  dynamic: (site, { text, variables }) =>
    scalar(parseRaw(argumentsOf(site, 1)[0], text, (raw) => parseExpression(raw, variables))),
  param: (site, { variables, type }) => parameter(site, variables, type()),
  exact(site) {
    const { value, span } = expectKind(argumentsOf(site, 1)[0], 'text');
    return { kind: 'exact name', name: exactName(value, span), span: site.span };
  },
};
