import { RiffleError, type Span } from '../../errors.ts';
import { didYouMean } from '../../suggest.ts';
import type { SqlType } from '../../types.ts';
import { type Value, ValueError } from '../../values/value.ts';
import type { Identifier } from '../ast.ts';
import { bindArguments } from './arguments.ts';
import type {
  AggregateOverload,
  Call,
  FunctionCatalog,
  FunctionDeclaration,
  Overload,
  ScalarOverload,
} from './functions.ts';
import { type CallSite, chooseOverload, mismatch } from './overloads.ts';
import { type DeclaredParameter, parseSignature } from './signatures.ts';
import { apply, descendants, node, type Typed } from './typed.ts';

export function findFunction(functions: FunctionCatalog, identifier: Identifier): FunctionDeclaration {
  const name = identifier.text.toUpperCase();
  const declaration = functions.get(name);
  if (declaration) return declaration;
  throw new RiffleError('UNKNOWN_FUNCTION', `Riffle has no function named ${name}.`, {
    span: identifier.span,
    hint: didYouMean(name, functions.keys()) ?? 'SHOW FUNCTIONS lists those that it has.',
  });
}

/** Whether a word at this position can be a unit of time, and so is not a column. */
export function takesUnit({ overloads }: FunctionDeclaration, index: number): boolean {
  return Object.keys(overloads).some((text) => parseSignature(text).parameters[index]?.pattern.kind === 'UNIT');
}

interface Resolved<Chosen> {
  readonly overload: Chosen;
  readonly parameters: readonly DeclaredParameter[];
  readonly args: readonly Typed[];
  readonly call: Call;
  readonly type: SqlType;
}

function resolve<Chosen extends Overload>(
  site: CallSite,
  overloads: Readonly<Record<string, Chosen>>,
): Resolved<Chosen> {
  const choice = chooseOverload(site, overloads);
  const bound = bindArguments(site, choice);
  if (!bound) throw mismatch(site, overloads);
  const { overload, parameters } = choice;
  const { args, types } = bound;
  for (const [index, arg] of args.entries()) {
    const parameter = parameters[index];
    if (!parameter?.constant || (arg.kind === 'constant' && arg.value !== null)) continue;
    const message = `The argument "${parameter.name}" of ${site.name} must be a literal, and not NULL.`;
    throw new RiffleError('INVALID_QUERY', message, { span: arg.span });
  }
  const call = {
    types,
    constants: args.map((arg) => (arg.kind === 'constant' ? arg.value : undefined)),
    asServer: site.asServer,
  };
  return { overload, parameters, args, call, type: overload.returns?.(call) ?? bound.type };
}

/** The arguments of an aggregate or a table function are computed once for each record, before all else. */
function refuseNesting(args: readonly Typed[], name: string, depth: number): void {
  for (const arg of args) {
    refuseAggregates(arg, `inside ${name}`);
    for (const each of descendants(arg)) {
      const isOuter = each.kind === 'parameter' && each.depth >= 0 && each.depth < depth;
      if (!isOuter && each.kind !== 'explode') continue;
      const subject = isOuter ? "A lambda's parameter" : 'A table function';
      throw new RiffleError('INVALID_QUERY', `${subject} cannot be used inside ${name}.`, { span: each.span });
    }
  }
}

function application(site: CallSite, resolved: Resolved<ScalarOverload>, type: SqlType): Typed {
  const { overload, args, call } = resolved;
  return apply(site.name, type, args, site.span, overload.bind(call, resolved.type), overload.takesNulls);
}

function packed(values: readonly Typed[], span: Span): Typed {
  const fields = values.map(({ type }, index) => ({ name: String(index), type }));
  return apply('all', { kind: 'STRUCT', fields }, values, span, (...all: Value[]) => all, true);
}

function aggregation({ name, span }: CallSite, resolved: Resolved<AggregateOverload>): Typed {
  const { overload, parameters, args, call, type } = resolved;
  const values = args.filter((_, index) => !parameters[index]?.constant);
  const label = [name, ...args.flatMap(({ id }, index) => (parameters[index]?.constant ? id : []))].join(' ');
  const parts = node(label, type, values.length > 1 ? [packed(values, span)] : values, span);
  return { kind: 'aggregate', name, ...overload.bind(call), ...parts };
}

function buildCall(declaration: FunctionDeclaration, site: CallSite, depth: number): Typed {
  if (declaration.kind === 'aggregate') {
    const resolved = resolve(site, declaration.overloads);
    refuseNesting(resolved.args, site.name, depth);
    return aggregation(site, resolved);
  }
  const resolved = resolve(site, declaration.overloads);
  if (declaration.kind === 'scalar') return application(site, resolved, resolved.type);
  refuseNesting(resolved.args, site.name, depth);
  const rows = application(site, resolved, { kind: 'ARRAY', element: resolved.type });
  return { kind: 'explode', ...node('rows', resolved.type, [rows], site.span) };
}

/** `depth` counts the lambdas around the call. */
export function checkCall(declaration: FunctionDeclaration, site: CallSite, depth: number): Typed {
  try {
    return buildCall(declaration, site, depth);
  } catch (error) {
    if (!(error instanceof ValueError)) throw error;
    throw new RiffleError('INVALID_QUERY', `${error.message}, in ${site.name}.`, { span: site.span });
  }
}

/** `place` completes "An aggregate cannot be used …". Window bounds exist only where aggregates do. */
export function refuseAggregates(expression: Typed, place: string, hint?: string): void {
  for (const each of descendants(expression)) {
    if (each.kind !== 'aggregate' && each.kind !== 'windowBound') continue;
    const subject = each.kind === 'aggregate' ? 'An aggregate' : each.name;
    throw new RiffleError('INVALID_QUERY', `${subject} cannot be used ${place}.`, { span: each.span, hint });
  }
}
