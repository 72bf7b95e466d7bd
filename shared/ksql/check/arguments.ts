import { RiffleError } from '../../errors.ts';
import { isNumeric, type SqlType, typeName } from '../../types.ts';
import type { Value } from '../../values/value.ts';
import {
  type Candidate,
  candidateOf,
  commonType,
  convertConstant,
  digitsOf,
  expect,
  expectLikely,
  expectWhole,
  isUndeclared,
  relyOnWhole,
  unifyTypes,
  widen,
} from './coercion.ts';
import { convertParts, partsOf, withParts } from './lambdas.ts';
import type { CallSite, Choice, UncheckedLambda } from './overloads.ts';
import { INFERRED_BIGINT, INFERRED_DECIMAL } from './shape.ts';
import { ORDERED, type Pattern } from './signatures.ts';
import { apply, carriedType, type Typed } from './typed.ts';

type LambdaPattern = Extract<Pattern, { kind: 'lambda' }>;

/** Undeclared values that are put in order must all be of one kind. They stay as they were written. */
function checkedForOrder(value: Typed): Typed {
  if (!isUndeclared(value)) return value;
  return apply('ordered', carriedType(value), [value, expectLikely(value)], value.span, (cell: Value) => cell);
}

function toScalar(arg: Typed, type: SqlType, contested: boolean): Typed {
  if (type.kind !== 'INT' && type.kind !== 'BIGINT') return widen(expect(arg, type, contested), type);
  const whole = expectWhole(arg);
  return type.kind === 'INT' && whole.type.kind === 'BIGINT' ? convertConstant(whole, type) : widen(whole, type);
}

/** Converts an argument as far as its pattern is free of variables. */
function conform(arg: Typed, pattern: Pattern, contested: boolean): Typed {
  switch (pattern.kind) {
    case 'scalar':
      return toScalar(arg, pattern.type, contested);
    case 'NUMBER':
      return arg.type.kind === 'NULL' ? widen(arg, { kind: 'INT' }) : expect(arg, INFERRED_BIGINT);
    case 'variable':
      return pattern.name === ORDERED ? checkedForOrder(arg) : arg;
    case 'container':
      return convertParts(expect(arg, pattern.type), (part, index) =>
        conform(part, pattern.parts[index] as Pattern, contested),
      );
    default:
      return arg;
  }
}

/** What the variables of one call stand for. */
class Variables {
  private readonly candidates = new Map<string, Candidate[]>();
  private readonly asServer: boolean;

  constructor(asServer: boolean) {
    this.asServer = asServer;
  }

  offer(pattern: Pattern, { type, literal }: Candidate): void {
    if (pattern.kind === 'variable') {
      this.candidates.set(pattern.name, [...(this.candidates.get(pattern.name) ?? []), { type, literal }]);
    } else if (pattern.kind === 'container') {
      for (const [index, part] of partsOf(type).entries())
        this.offer(pattern.parts[index] as Pattern, { type: part, literal });
    }
  }

  /** Whether each stands for one type. A server widens none to get there. */
  get agree(): boolean {
    return [...this.candidates.values()].every((candidates) => {
      const names = candidates.flatMap(({ type }) =>
        type.kind === 'NULL' ? [] : typeName(type).replace(/\(.*?\)/g, ''),
      );
      return unifyTypes(candidates) && !(this.asServer && new Set(names).size > 1);
    });
  }

  /** `own` fills in what the pattern leaves open. */
  typeOf(pattern: Pattern, own: SqlType = { kind: 'NULL' }): SqlType {
    if (pattern.kind === 'variable') return unifyTypes(this.candidates.get(pattern.name) ?? []) ?? own;
    if (pattern.kind !== 'container') return pattern.kind === 'scalar' && own.kind === 'NULL' ? pattern.type : own;
    return withParts(
      pattern.type,
      pattern.parts.map((part, index) => this.typeOf(part, partsOf(own)[index])),
    );
  }
}

function refuseBody(body: Typed, wanted: SqlType): never {
  const message = `This lambda must give ${typeName(wanted)}, but gives ${typeName(body.type)}.`;
  throw new RiffleError('TYPE_MISMATCH', message, { span: body.span });
}

/** Where a lambda's result is also its parameter, as REDUCE's state is, it is checked again until the type holds both. */
function checkLambda(unchecked: UncheckedLambda, pattern: LambdaPattern, variables: Variables): Typed {
  const { result } = pattern;
  const before = variables.typeOf(result);
  const checked = unchecked.check(
    pattern.parameters.map((each) => variables.typeOf(each)),
    (given) => {
      const body = expect(given, before);
      if (result.kind === 'scalar') return body.type.kind === before.kind ? body : refuseBody(body, before);
      const { type } = candidateOf(body);
      // A sum would need one more digit with each round.
      const grows =
        before.kind === 'DECIMAL' && isNumeric(type) && typeName(commonType(before, type) ?? type) !== typeName(before);
      variables.offer(result, { type: grows && type.kind !== 'DOUBLE' ? INFERRED_DECIMAL : type, literal: false });
      return variables.agree ? widen(body, variables.typeOf(result)) : refuseBody(body, before);
    },
  );
  const feedsBack =
    result.kind === 'variable' &&
    pattern.parameters.some((each) => each.kind === 'variable' && each.name === result.name);
  const widened = feedsBack && JSON.stringify(variables.typeOf(result)) !== JSON.stringify(before);
  return widened ? checkLambda(unchecked, pattern, variables) : checked;
}

/** An exact number needs no conversion to be taken as a wider one. */
function typeAsPassed(arg: Typed, pattern: Pattern): SqlType {
  if (pattern.kind !== 'scalar' || pattern.type.kind === arg.type.kind) return carriedType(arg);
  return pattern.type.kind === 'DECIMAL' ? { kind: 'DECIMAL', digits: digitsOf(arg.type) } : pattern.type;
}

/** Converts a call's arguments for the overload chosen, unless they disagree on a variable. */
export function bindArguments(
  { args: given, asServer }: CallSite,
  { signature, parameters, contested }: Choice<unknown>,
): { args: Typed[]; types: SqlType[]; type: SqlType } | undefined {
  const variables = new Variables(asServer);
  const patterns = parameters.map(({ pattern }) => pattern);
  const conformed = given.map((arg, index) => {
    if (arg.kind === 'unchecked') return arg;
    const pattern = patterns[index] as Pattern;
    const value = arg.kind === 'unit' ? arg.millis : conform(arg, pattern, contested[index] as boolean);
    variables.offer(pattern, candidateOf(value));
    return value;
  });
  if (!variables.agree) return undefined;
  const args = conformed
    .map((arg, index) =>
      arg.kind === 'unchecked' ? checkLambda(arg, patterns[index] as LambdaPattern, variables) : arg,
    )
    .map((arg, index) => widen(arg, variables.typeOf(patterns[index] as Pattern, arg.type)));
  if (args.some((arg) => arg.kind === 'lambda' && arg.slots.some(({ whole }) => whole))) args.forEach(relyOnWhole);
  const { result } = signature;
  const types = args.map((arg, index) => typeAsPassed(arg, patterns[index] as Pattern));
  const named =
    result.kind === 'argument' ? types[parameters.findIndex(({ name }) => name === result.name)] : undefined;
  return { args, types, type: named ?? variables.typeOf(result) };
}
