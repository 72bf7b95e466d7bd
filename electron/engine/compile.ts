import type { Cell } from '../../shared/cell.ts';
import { RiffleError } from '../../shared/errors.ts';
import type { Lambda } from '../../shared/ksql/check/functions.ts';
import type { Apply, Slot, Typed } from '../../shared/ksql/check/typed.ts';
import { isNull, type Value, ValueError } from '../../shared/values/value.ts';
import { childOfCell } from '../serdes/json/children.ts';
import { meetExpectation, TypeConflict } from './expectations.ts';
import { asSizeError, sizeCheckFor } from './functions/bounds.ts';
import { HeldReads } from './held-reads.ts';

export type Evaluator<Input> = (input: Input) => Value;

export interface Bindings<Input> {
  /** Reads an expression straight from the input, or gives `undefined` to have it computed from its parts. */
  read(expression: Typed): Evaluator<Input> | undefined;
  /** The expression gives NULL instead. */
  onFailure(error: ValueError, expression: Typed): void;
}

/** `decisive` is the operand value that settles the result: false for AND, true for OR. */
function junction<Input>(operands: readonly Evaluator<Input>[], decisive: boolean): Evaluator<Input> {
  return (input) => {
    let result: boolean | null = !decisive;
    let conflict: TypeConflict | undefined;
    for (let index = 0; index < operands.length; index++) {
      try {
        const value = operands[index]!(input);
        if (value === decisive) return decisive;
        if (value === null) result = null;
      } catch (error) {
        // A conflict matters only if no other operand settles the result.
        if (!(error instanceof TypeConflict)) throw error;
        conflict ??= error;
      }
    }
    // An AND with a NULL operand cannot be true either.
    if (conflict && (decisive || result !== null)) throw conflict;
    return result;
  };
}

function application<Input>(
  expression: Apply,
  args: readonly Evaluator<Input>[],
  bindings: Bindings<Input>,
): Evaluator<Input> {
  const { takesNulls, aborts } = expression;
  const run = expression.run as (...values: Value[]) => Value;
  const fail = (thrown: unknown): null => {
    const error = asSizeError(thrown);
    if (aborts || !(error instanceof ValueError)) throw error;
    bindings.onFailure(error, expression);
    return null;
  };
  const [first, second] = args;
  // Operators have two operands, and are worth a path that builds no array.
  if (first && second && args.length === 2) {
    return (input) => {
      const left = first(input);
      const right = second(input);
      try {
        return takesNulls || !(isNull(left) || isNull(right)) ? run(left, right) : null;
      } catch (error) {
        return fail(error);
      }
    };
  }
  return (input) => {
    const values = args.map((arg) => arg(input));
    try {
      return takesNulls || !values.some(isNull) ? run(...values) : null;
    } catch (error) {
      return fail(error);
    }
  };
}

function choice<Input>(args: readonly Evaluator<Input>[]): Evaluator<Input> {
  const last = args.length - 1;
  return (input) => {
    for (let index = 0; index < last; index += 2) if (args[index]!(input) === true) return args[index + 1]!(input);
    return args[last]!(input);
  };
}

function closure<Input>(slots: readonly Slot[], written: Typed, bindings: Bindings<Input>): (input: Input) => Lambda {
  const held = new HeldReads();
  const read: Bindings<Input>['read'] = (each) => held.hold(each, () => compile(each, bindings)) ?? bindings.read(each);
  const body = compile(written, { ...bindings, read });
  return (input) => {
    held.nextRecord();
    return (...values) => {
      for (let index = 0; index < slots.length; index++) slots[index]!.value = values[index];
      return body(input);
    };
  };
}

/** A function that is given its own result, as in REDUCE, can double it without end. */
function bounded<Input>(expression: Apply, compute: Evaluator<Input>, bindings: Bindings<Input>): Evaluator<Input> {
  const check = sizeCheckFor(expression.type);
  if (!check) return compute;
  return (input) => {
    const value = compute(input);
    const error = isNull(value) ? undefined : check(value as ArrayLike<unknown>);
    if (error) bindings.onFailure(error, expression);
    return error ? null : value;
  };
}

/** Turns an expression into closures, once per query. No source code is generated. */
export function compile<Input>(expression: Typed, bindings: Bindings<Input>): Evaluator<Input> {
  const direct = bindings.read(expression);
  if (direct) return direct;
  // Only a function's implementation ever receives this value.
  if (expression.kind === 'lambda')
    return closure(expression.slots, expression.args[0]!, bindings) as unknown as Evaluator<Input>;
  const args = expression.args.map((arg) => compile(arg, bindings));
  const first = args[0]!;
  switch (expression.kind) {
    case 'constant': {
      const { value } = expression;
      return () => value;
    }
    case 'apply':
      return bounded(expression, application(expression, args, bindings), bindings);
    case 'and':
    case 'or':
      return junction(args, expression.kind === 'or');
    case 'not':
      return (input) => {
        const value = first(input);
        return value === null ? null : !value;
      };
    case 'case':
      return choice(args);
    case 'parameter': {
      const { slot } = expression;
      return () => slot.value;
    }
    case 'expect':
      return (input) => meetExpectation(expression, first(input) as Cell);
    case 'member':
      return (input) => childOfCell(first(input) as Cell, expression.name);
    case 'element':
      return (input) => {
        const index = args[1]!(input);
        return childOfCell(
          first(input) as Cell,
          typeof index === 'string' ? { text: index, exact: true } : Number(index),
        );
      };
    default:
      throw new RiffleError('INTERNAL', `Nothing provides ${expression.id}.`);
  }
}
