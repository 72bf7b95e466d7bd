import { entryOf } from '../entry-of.ts';
import { RiffleError, type Span } from '../errors.ts';
import type { Expression, Identifier, WrittenType } from '../ksql/ast.ts';
import { invalid } from '../ksql/check/definitions.ts';
import type { FunctionCatalog, FunctionDeclaration, Overload } from '../ksql/check/functions.ts';
import { type Pattern, parametersFor, parseSignature, signatureText } from '../ksql/check/signatures.ts';
import { didYouMean } from '../suggest.ts';
import { AGGREGATE_ADVICE, FUNCTION_ADVICE } from './advice.ts';
import { claimedType, isPlainName } from './names.ts';
import { call, choose, integer, scalar, toScalar, UNKNOWN } from './scalars.ts';
import { within } from './trees.ts';
import { type Arrow, type Call, type Group, misplaced, type Scalar, type Value } from './values.ts';
import { fluentName } from './vocabulary.ts';

function spelling(name: string): string {
  return name.replaceAll('_', '').toUpperCase();
}

/** Calls a function that a step or an aggregate was given. */
export function applyArrow(arrow: Arrow, args: readonly Value[]): Value {
  if (arrow.parameters.length <= args.length) return arrow.call(args);
  const count = `${args.length} ${args.length === 1 ? 'value' : 'values'}`;
  throw invalid(`This function is given ${count}, but has ${arrow.parameters.length} parameters.`, arrow.span);
}

function namesIn(node: Expression): readonly Identifier[] {
  return node.kind === 'lambda' ? node.parameters : node.kind === 'column' && !node.source ? [node.name] : [];
}

/** In ksql a parameter hides the column of its name, so one that would is renamed, once the body shows which are used. */
export function lambdaOf(arrow: Arrow, types: readonly (WrittenType | undefined)[]): Scalar {
  const { span } = arrow;
  const parameters = types.map((_, index) => {
    const written = arrow.parameters[index] ?? '';
    return { text: isPlainName(written) ? written : 'x', quoted: false, span };
  });
  const args = parameters.map((name, index) => scalar({ kind: 'column', name, span }, types[index]));
  const body = toScalar(applyArrow(arrow, args));
  const others = [...within(body.expression)].flatMap(namesIn).filter((name) => !parameters.includes(name));
  const taken = new Set(others.map(({ text }) => text.toUpperCase()));
  for (const parameter of parameters) {
    const stem = parameter.text;
    for (let suffix = 1; taken.has(parameter.text.toUpperCase()); suffix++) parameter.text = stem + suffix;
    taken.add(parameter.text.toUpperCase());
  }
  return scalar({ kind: 'lambda', parameters, body: body.expression, span }, body.type);
}

/** COUNT counts what is not null, so it would count false too. */
function count(counted: Scalar, span: Span): Scalar {
  const of = (value: Scalar): Scalar => call('COUNT', [value], span, { kind: 'BIGINT' });
  const all = of(counted);
  if (counted.type && counted.type.kind !== 'BOOLEAN') return all;
  const passing = of(choose(counted, integer(1, counted.span), undefined, counted.span));
  if (counted.type) return passing;
  const byType = { subject: counted.expression, boolean: passing.expression, otherwise: all.expression };
  return { ...all, expression: { ...all.expression, byType } };
}

type Variables = Map<string, WrittenType | undefined>;

function partsOf(type: WrittenType | undefined): readonly WrittenType[] {
  return type?.kind === 'ARRAY' ? [type.element] : type?.kind === 'MAP' ? [type.key, type.value] : [];
}

/** Notes what a signature's letters stand for. False if the argument is known not to suit. */
function match(pattern: Pattern, type: WrittenType | undefined, variables: Variables): boolean {
  if (!type || type.kind === 'JSON') return true;
  if (pattern.kind === 'variable') variables.set(pattern.name, variables.get(pattern.name) ?? type);
  if (pattern.kind === 'scalar') return (pattern.type.kind === 'BYTES') === (type.kind === 'BYTES');
  if (pattern.kind !== 'container') return true;
  return (
    pattern.type.kind === type.kind && pattern.parts.every((part, at) => match(part, partsOf(type)[at], variables))
  );
}

function typeOf(pattern: Pattern, variables: Variables): WrittenType | undefined {
  if (pattern.kind === 'scalar') return pattern.type;
  if (pattern.kind === 'variable' || pattern.kind === 'argument') return variables.get(pattern.name);
  if (pattern.kind !== 'container') return undefined;
  const [first = UNKNOWN, second = UNKNOWN] = pattern.parts.map((part) => typeOf(part, variables));
  if (pattern.type.kind === 'MAP') return { kind: 'MAP', key: first, value: second };
  return pattern.type.kind === 'ARRAY' ? { kind: 'ARRAY', element: first } : undefined;
}

/** The engine's declarations, by the names that Fluent gives them. */
export class Functions {
  private readonly declarations: ReadonlyMap<string, FunctionDeclaration>;

  constructor(catalog: FunctionCatalog) {
    this.declarations = new Map([...catalog.values()].map((each) => [spelling(each.name), each]));
  }

  find(name: string): FunctionDeclaration | undefined {
    return this.declarations.get(spelling(name));
  }

  /** `lcase(t.name)`. `others` are the names that a slip may also have been for. */
  scalar(site: Call, others: readonly string[]): Scalar {
    const declaration = this.find(site.name);
    if (!declaration) throw this.unknown(site, false, others);
    if (declaration.kind === 'aggregate') {
      const hint = `After groupBy, write g.${site.name}(t => t.field).`;
      throw invalid(`${site.name} is an aggregate, and so a method of a group.`, site.nameSpan, hint);
    }
    return this.apply(declaration, site.args, site.span);
  }

  /** `g.sum(t => t.amount)` */
  aggregate(group: Group, site: Call): Scalar {
    const declaration = this.find(site.name);
    if (declaration?.kind !== 'aggregate') throw this.unknown(site, true, []);
    const [first] = site.args;
    if (first && first.kind !== 'arrow') throw misplaced(first, 'a function', `Write g.${site.name}(t => t.field).`);
    const args = site.args.map((arg) => (arg.kind === 'arrow' ? toScalar(applyArrow(arg, group.rows)) : arg));
    const [only] = args;
    if (declaration.name === 'COUNT' && only && args.length === 1) return count(toScalar(only), site.span);
    return this.apply(declaration, args, site.span);
  }

  /** The first call in the expression whose value cannot be written out twice, or left out. */
  unrepeatable(expression: Expression): Extract<Expression, { kind: 'call' }> | undefined {
    for (const node of within(expression)) {
      if (node.kind !== 'call') continue;
      const isRandom = /^(random|uuid)$/i.test(node.name.text) && node.args.length === 0;
      if (isRandom || this.find(node.name.text)?.kind === 'table') return node;
    }
    return undefined;
  }

  private unknown({ name, nameSpan }: Call, aggregates: boolean, others: readonly string[]): RiffleError {
    const names = [...this.declarations.values()].filter(({ kind }) => (kind === 'aggregate') === aggregates);
    const advice = entryOf(aggregates ? AGGREGATE_ADVICE : FUNCTION_ADVICE, name);
    const hint = advice ?? didYouMean(name, [...names.map((each) => fluentName(each.name)), ...others]);
    return new RiffleError(
      'UNKNOWN_FUNCTION',
      `Fluent has no ${aggregates ? 'aggregate' : 'function'} named ${name}.`,
      {
        span: nameSpan,
        hint: hint ?? `For a function of a server's own, write dynamic('${name.toUpperCase()}(column)').`,
      },
    );
  }

  /** Types are followed only as far as Fluent needs them. The type checker, or the server, judges the call. */
  private apply({ name, overloads }: FunctionDeclaration, given: readonly Value[], span: Span): Scalar {
    const signatures = Object.keys(overloads).map(parseSignature);
    const args = given.flatMap((arg, index): (Scalar | Arrow)[] => {
      if (!signatures.some(({ parameters }) => parameters[index]?.pattern.kind === 'UNIT') || index > 0) {
        return [arg.kind === 'arrow' ? arg : toScalar(arg)];
      }
      if (arg.kind !== 'duration') throw misplaced(arg, 'a length of time', 'Write one such as minutes(5).');
      const unit = { text: arg.unit, quoted: false, span: arg.span };
      return [scalar({ kind: 'column', name: unit, span: arg.span }), arg.amount];
    });
    const fits = signatures.flatMap((signature) => {
      const variables: Variables = new Map();
      const parameters = parametersFor(signature, args.length);
      const suits = parameters?.every(({ name: parameter, pattern }, index) => {
        const arg = args[index] as Scalar | Arrow;
        if (arg.kind === 'arrow')
          return pattern.kind === 'lambda' && arg.parameters.length <= pattern.parameters.length;
        variables.set(parameter, arg.type);
        return match(pattern, arg.type, variables);
      });
      return parameters && suits ? [{ parameters, variables, result: signature.result }] : [];
    });
    const [fit] = fits;
    const translated = args.map((arg, index) => {
      if (arg.kind !== 'arrow') return arg;
      const pattern = fit?.parameters[index]?.pattern;
      if (!fit || pattern?.kind !== 'lambda') {
        const forms = Object.keys(overloads).map((signature) => signatureText(fluentName(name), signature));
        throw invalid(`This function does not suit ${fluentName(name)}.`, arg.span, `It is ${forms.join(', or ')}.`);
      }
      const lambda = lambdaOf(
        arg,
        pattern.parameters.map((each) => typeOf(each, fit.variables)),
      );
      match(pattern.result, lambda.type, fit.variables);
      return lambda;
    });
    const [type, ...others] = fits.map(({ result, variables }) => typeOf(result, variables));
    const agrees = others.every((other) => other?.kind === type?.kind || other?.kind === 'BYTES');
    // ROUND of a DOUBLE, for one, is whole.
    const mayDiffer = Object.values<Overload>(overloads).some(({ returns }) => returns);
    return call(name, translated, span, agrees && type ? (mayDiffer ? claimedType(type) : type) : undefined);
  }
}
