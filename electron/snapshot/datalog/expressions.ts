import { RiffleError, type Span } from '../../../shared/errors.ts';
import { ValueError } from '../../../shared/values/value.ts';
import type { Codes } from './codes.ts';
import type { Facts } from './facts.ts';
import { FUNCTIONS, isTruthy } from './functions.ts';
import type { Call } from './program.ts';
import { type Attribute, type Binding, type Expression, variablesOf } from './query.ts';
import { type Datum, itemsOf, membersOf, mismatch, vector } from './values.ts';

type Evaluator = (inputs: readonly Datum[]) => Datum;

/** Turns a value's fault into an error at the place that met it. */
export function blaming<Result>(subject: string, span: Span, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof ValueError)) throw error;
    const hint = 'Leave such values out with an earlier test, such as [(number? ?x)] or [(not= ?x 0)].';
    throw new RiffleError('DATALOG', `${subject} failed. ${error.message}.`, { span, hint });
  }
}

/** Nothing where the entity lacks it. */
export function lookUp(facts: Facts, entity: Datum, { index, name }: Attribute): Datum | undefined {
  const values = facts.valuesOf(entity, index);
  return values.length > 0 && name.split('.').includes('*') ? vector(values) : values[0];
}

function evaluatorOf(expression: Expression, names: readonly string[], facts: Facts): Evaluator {
  if (expression.kind === 'constant') return () => expression.value;
  if (expression.kind === 'variable') {
    const index = names.indexOf(expression.name);
    return (inputs) => inputs[index] as Datum;
  }
  if (expression.kind === 'lookup') {
    const entity = evaluatorOf(expression.entity, names, facts);
    return (inputs) => lookUp(facts, entity(inputs), expression.attribute) ?? null;
  }
  const { name, span } = expression;
  const args = expression.args.map((arg) => evaluatorOf(arg, names, facts));
  const run = FUNCTIONS.get(name)?.run;
  if (run) return (inputs) => blaming(name, span, () => run(...args.map((arg) => arg(inputs))));
  if (name === 'if') return (inputs) => args[isTruthy(args[0]?.(inputs) ?? null) ? 1 : 2]?.(inputs) ?? null;
  return (inputs) => {
    let value: Datum = null;
    for (const arg of args) {
      value = arg(inputs);
      if (isTruthy(value) === (name === 'or')) break;
    }
    return value;
  };
}

/** Each way to give the binding's variables values. Nil gives none, as it is no fact. */
function destructure(binding: Binding, value: Datum): Datum[][] {
  if (binding.kind === 'blank') return [[]];
  if (value === null) return [];
  if (binding.kind === 'variable') return [[value]];
  const items = itemsOf(value) ?? Array.from(membersOf(value) ?? mismatch('a vector', value), vector);
  if (binding.kind === 'each') return items.flatMap((item) => destructure(binding.element, item));
  return binding.parts.reduce<Datum[][]>(
    (rows, part, index) =>
      destructure(part, items[index] ?? null).flatMap((more) => rows.map((row) => [...row, ...more])),
    [[]],
  );
}

/** What DataScript calls for a function clause: a test, or the rows of codes and spellings that it binds. */
export function callable(
  { clause, inputs }: Call,
  codes: Codes,
  facts: Facts,
): (coded: readonly number[]) => boolean | number[][] | null {
  const { expression, binding, span } = clause;
  const evaluate = evaluatorOf(expression, inputs, facts);
  const binds = binding && variablesOf(binding).length > 0;
  return (coded) => {
    const value = evaluate(inputs.map((_, index) => codes.value(coded[index * 2] as number, coded[index * 2 + 1])));
    if (!binding) return isTruthy(value);
    const rows = blaming('The binding', span, () => destructure(binding, value));
    if (!binds) return rows.length > 0;
    return rows.length > 0 ? rows.map((row) => row.flatMap((each) => codes.pair(each))) : null;
  };
}
