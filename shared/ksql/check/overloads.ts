import { RiffleError, type Span } from '../../errors.ts';
import { isNumeric, type SqlType, typeName } from '../../types.ts';
import { comparatorFor } from '../../values/compare.ts';
import { expectedType, isTime } from './coercion.ts';
import { partsOf } from './lambdas.ts';
import { HOLDS, INFERRED_BIGINT, Shape } from './shape.ts';
import {
  type DeclaredParameter,
  ORDERED,
  type Pattern,
  parametersFor,
  parseSignature,
  type Signature,
  signatureText,
} from './signatures.ts';
import { carriedType, type LambdaNode, shapeOfType, type Typed } from './typed.ts';

/** A lambda's body can be checked only once its parameters' types are known. */
export interface UncheckedLambda {
  readonly kind: 'unchecked';
  readonly arity: number;
  check(types: readonly SqlType[], finish: (body: Typed) => Typed): LambdaNode;
}

export type Argument = Typed | UncheckedLambda | { readonly kind: 'unit'; readonly millis: Typed };

export interface CallSite {
  readonly name: string;
  readonly args: readonly Argument[];
  readonly span: Span;
  readonly asServer: boolean;
}

export interface Choice<Overload> {
  readonly overload: Overload;
  readonly signature: Signature;
  /** One for each argument. */
  readonly parameters: readonly DeclaredParameter[];
  /** For each argument, whether another overload would have read it differently. */
  readonly contested: readonly boolean[];
}

const NUMERIC_ORDER: readonly string[] = ['INT', 'BIGINT', 'DECIMAL', 'DOUBLE'];
const NO_FIT = Number.POSITIVE_INFINITY;
const TEXT_AS_TIME = 10;
/** An undeclared field may yet hold anything, so a parameter that its sample does not suit is only a last resort. */
const AGAINST_SAMPLE = 100;

function scalarCost(type: SqlType, wanted: SqlType): number {
  if (type.kind === wanted.kind || type.kind === 'NULL') return 0;
  if (type.kind === 'STRING' && isTime(wanted)) return TEXT_AS_TIME;
  if (!isNumeric(type)) return NO_FIT;
  const steps = NUMERIC_ORDER.indexOf(wanted.kind) - NUMERIC_ORDER.indexOf(type.kind);
  if (steps > 0) return steps;
  return wanted.kind === 'INT' && type.kind === 'BIGINT' && type.unbounded ? NUMERIC_ORDER.length : NO_FIT;
}

function undeclaredCost(shape: Shape, pattern: Pattern): number {
  const expected = expectedType(shape, 'type' in pattern ? pattern.type : INFERRED_BIGINT);
  if (!expected) return NO_FIT;
  if (pattern.kind !== 'container') {
    const { likelyType } = shape;
    return Math.min(likelyType.kind === 'JSON' ? NO_FIT : typeCost(likelyType, pattern), AGAINST_SAMPLE);
  }
  const suits = shape.kinds & (expected.kind === 'ARRAY' ? HOLDS.array : HOLDS.object);
  return typeCost(expected, pattern) + (suits ? 0 : AGAINST_SAMPLE);
}

function typeCost(type: SqlType, pattern: Pattern): number {
  if (pattern.kind === 'lambda' || pattern.kind === 'UNIT') return NO_FIT;
  if (pattern.kind === 'ANY' || type.kind === 'NULL') return 0;
  if ('name' in pattern) {
    const isOrdered = comparatorFor(type) || type.kind === 'BOOLEAN' || type.kind === 'JSON';
    return pattern.name !== ORDERED || isOrdered ? 0 : NO_FIT;
  }
  if (type.kind === 'JSON') return undeclaredCost(shapeOfType(type) ?? new Shape(), pattern);
  if (pattern.kind === 'scalar') return scalarCost(type, pattern.type);
  if (pattern.kind !== 'container') return isNumeric(type) ? 0 : NO_FIT;
  if (type.kind !== pattern.type.kind) return NO_FIT;
  return partsOf(type).reduce((total, part, index) => total + typeCost(part, pattern.parts[index] as Pattern), 0);
}

function argumentCost(arg: Argument, { pattern }: DeclaredParameter): number {
  if (arg.kind === 'unchecked')
    return pattern.kind === 'lambda' && pattern.parameters.length === arg.arity ? 0 : NO_FIT;
  if (arg.kind === 'unit') return pattern.kind === 'UNIT' ? 0 : NO_FIT;
  return typeCost(carriedType(arg), pattern);
}

function argumentText(arg: Argument): string {
  if (arg.kind === 'unchecked') return `a lambda of ${arg.arity}`;
  return arg.kind === 'unit' ? 'UNIT' : typeName(arg.type);
}

export function mismatch({ name, args, span }: CallSite, overloads: object, verb = 'does not take'): RiffleError {
  const forms = Object.keys(overloads).map((signature) => signatureText(name, signature).replace(/ →.*/, ''));
  const hint = `Use ${forms.join(' or ')}.`;
  return new RiffleError('TYPE_MISMATCH', `${name} ${verb} (${args.map(argumentText).join(', ')}).`, { span, hint });
}

/** The overload that needs the least conversion. */
export function chooseOverload<Overload>(
  site: CallSite,
  overloads: Readonly<Record<string, Overload>>,
): Choice<Overload> {
  const fitting = Object.entries(overloads)
    .flatMap(([text, overload]) => {
      const signature = parseSignature(text);
      const parameters = parametersFor(signature, site.args.length);
      if (!parameters) return [];
      const cost = parameters.reduce((sum, each, index) => sum + argumentCost(site.args[index] as Argument, each), 0);
      return cost < NO_FIT ? { overload, signature, parameters, cost } : [];
    })
    .sort((one, other) => one.cost - other.cost);
  const [best, next] = fitting;
  if (!best) throw mismatch(site, overloads);
  // A server tells only exact fits from inexact ones.
  const isTie = next && (best.cost > 0 || next.cost === 0);
  if (
    site.asServer &&
    isTie &&
    [best, next].every(({ signature }) => signature.parameters.some((each) => each.variadic))
  ) {
    throw mismatch(site, overloads, 'has more than one form for');
  }
  const contested = best.parameters.map(({ pattern }, index) =>
    fitting.some(({ parameters }) => JSON.stringify(parameters[index]?.pattern) !== JSON.stringify(pattern)),
  );
  return { ...best, contested };
}
