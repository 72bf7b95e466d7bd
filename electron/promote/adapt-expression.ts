import { type Span, unlessRefused } from '../../shared/errors.ts';
import { canonicalName, type Expression, type Identifier } from '../../shared/ksql/ast.ts';
import type { Catalog } from '../../shared/ksql/check/catalog.ts';
import { commonType, isUndeclared } from '../../shared/ksql/check/coercion.ts';
import { SYSTEM_COLUMNS } from '../../shared/ksql/check/declare.ts';
import { isInferring } from '../../shared/ksql/check/definitions.ts';
import { checkExpression } from '../../shared/ksql/check/expressions.ts';
import { formFor } from '../../shared/ksql/check/forms.ts';
import type { Scope } from '../../shared/ksql/check/scope.ts';
import { expressionsOf, type SelectPlan } from '../../shared/ksql/check/select.ts';
import { DOUBLE, PSEUDO_COLUMNS, STRING, type Typed } from '../../shared/ksql/check/typed.ts';
import { childrenOf, mapChildren } from '../../shared/ksql/children.ts';
import { build } from '../../shared/ksql/nodes.ts';
import { TIME_UNITS } from '../../shared/ksql/words.ts';
import { isNumeric, type SqlType, type StructField, typeName } from '../../shared/types.ts';
import { castsAsWritten, parsedTime, timeLiteral, unpadded } from './adapt-text.ts';
import type { Adapting } from './adapting.ts';
import { timeEncodingOf } from './infer-time.ts';
import { findNamed, unreserved } from './names.ts';
import { type Notes, noteFunction } from './notes.ts';

type Of<Kind> = Extract<Expression, { kind: Kind }>;

const TAKES_UNIT = /^(TIMESTAMP|TIME|DATE)(ADD|SUB)$/;
const WANTS_ONE_TYPE = ['GREATEST', 'LEAST', 'COALESCE', 'IFNULL', 'NULLIF'];

function isValue({ kind }: Expression): boolean {
  return kind === 'column' || kind === 'field' || kind === 'subscript';
}

function isAt({ start, end }: Span, { span }: Expression): boolean {
  return start === span.start && end === span.end;
}

function fieldsWithin(type: SqlType): StructField[] {
  if (type.kind === 'STRUCT') return type.fields.flatMap((field) => [field, ...fieldsWithin(field.type)]);
  return type.kind === 'ARRAY' ? fieldsWithin(type.element) : type.kind === 'MAP' ? fieldsWithin(type.value) : [];
}

/** Rewrites a query's expressions to mean on a server what they mean here. */
export class ExpressionAdapter {
  private readonly plan: SelectPlan;
  private readonly scope: Scope;
  private readonly local: Catalog;
  private readonly notes: Notes;
  private readonly sampled: Adapting['sampled'];
  private readonly infers: boolean;
  /** Where an undeclared field is read as text, whatever it holds. A join's sides are matched apart. */
  private readonly texts: readonly Span[];

  /** `plan` is the query as Riffle runs it, and `scope` has its sources as the server will. */
  constructor(plan: SelectPlan, scope: Scope, { local, notes, sampled }: Adapting) {
    this.plan = plan;
    this.scope = scope;
    this.local = local;
    this.notes = notes;
    this.sampled = sampled;
    this.infers = plan.sources.some(({ definition }) => isInferring(definition));
    const rekeys = plan.grouping !== undefined || plan.select.partitionBy.length > 0;
    this.texts = expressionsOf({
      ...plan,
      from: { ...plan.from, joins: [], key: [] },
      key: rekeys ? plan.key : [],
    }).flatMap(({ kind, type, args: [field] }) =>
      kind === 'expect' && type.kind === 'STRING' && field ? field.span : [],
    );
  }

  /** Unknown inside a lambda, and for what the server would refuse. */
  typeOf(expression: Expression): SqlType | undefined {
    return unlessRefused(() => checkExpression(expression, this.scope, this.local.functions).type);
  }

  adapt(node: Expression, parameters: readonly string[] = []): Expression {
    if (node.byType)
      return this.adapt(formFor(node, this.typeOf(this.adapt(node.byType.subject, parameters))), parameters);
    const adapted = this.adaptParts(node, parameters);
    if (node.kind === 'comparison' || node.kind === 'between') return this.asTimes(node, adapted);
    if (node.kind === 'cast' && adapted.kind === 'cast' && adapted.type.kind === 'STRING')
      return this.withoutPadding(node.operand, adapted.operand) ?? adapted;
    if (!isValue(node) || !this.texts.some((span) => isAt(span, node))) return adapted;
    if (castsAsWritten(this.typeOf(adapted))) return build.cast(adapted, STRING);
    return this.withoutPadding(node, adapted) ?? adapted;
  }

  /** What Riffle made of a part of the query. */
  private checked(node: Expression): Typed[] {
    return expressionsOf(this.plan).filter(({ span }) => isAt(span, node));
  }

  /** The text of a number that has fixed places only on the server. */
  private withoutPadding(node: Expression, adapted: Expression): Expression | undefined {
    const type = this.typeOf(adapted);
    if (type?.kind !== 'DECIMAL' || !type.digits?.scale || (isValue(node) && castsAsWritten(type))) return undefined;
    const here = this.checked(node);
    if (here.length === 0 || here.some(({ type }) => type.kind === 'DECIMAL' && type.digits)) return undefined;
    this.notes.add('differs', 'A server keeps no spelling of a number, so as text 2.50 is 2.5, and 2.0 is 2.');
    return unpadded(adapted);
  }

  /** A field that is ordered against an ISO-8601 literal is a time here, and would be letters to a server. */
  private asTimes(node: Of<'comparison' | 'between'>, adapted: Expression): Expression {
    const [written, sides] = [childrenOf(node), childrenOf(adapted)];
    const orders = node.kind === 'between' || /^[<>]=?$/.test(node.operator);
    const hasField = written.some((side) => this.checked(side).some(isUndeclared));
    const areTexts = sides.every((side) => this.typeOf(side)?.kind === 'STRING');
    if (!orders || !hasField || !areTexts || !sides.some(timeLiteral)) return adapted;
    const times = written.map((side, at) => {
      const encoding = timeEncodingOf(this.checked(side).flatMap(({ shape }) => (shape ? this.sampled(shape) : [])));
      return encoding?.kind === 'text' ? parsedTime(sides[at] as Expression, encoding.pattern) : timeLiteral(side);
    });
    if (times.every(Boolean)) return mapChildren(adapted, (side) => times[sides.indexOf(side)] ?? side);
    this.notes.add(
      'differs',
      'A server compares times that are text letter by letter, which is right only if all have one zone and format.',
    );
    return adapted;
  }

  private adaptParts(node: Expression, parameters: readonly string[]): Expression {
    if (node.kind === 'column') return this.column(node, parameters);
    if (node.kind === 'lambda') {
      const body = this.adapt(node.body, [...parameters, ...node.parameters.map(canonicalName)]);
      return { ...node, parameters: node.parameters.map(unreserved), body };
    }
    const unit = node.kind === 'call' && TAKES_UNIT.test(canonicalName(node.name)) ? node.args[0] : undefined;
    const isUnit = (child: Expression): boolean =>
      child === unit && child.kind === 'column' && TIME_UNITS.has(canonicalName(child.name));
    return this.rewrite(mapChildren(node, (child) => (isUnit(child) ? child : this.adapt(child, parameters))));
  }

  private rewrite(node: Expression): Expression {
    switch (node.kind) {
      case 'field':
        return this.member(node.base, node.name);
      case 'subscript':
        return node.index.kind === 'string' && this.typeOf(node.base)?.kind === 'STRUCT'
          ? this.member(node.base, build.name(node.index.value, true))
          : node;
      case 'struct':
        return { ...node, fields: node.fields.map((field) => ({ ...field, name: unreserved(field.name) })) };
      case 'cast':
        return { ...node, type: this.local.type(node.type) };
      case 'case':
        return this.searchedCase(node);
      case 'arithmetic':
        return node.operator === '/' ? this.quotient(node) : node;
      case 'call':
        return this.call(node);
      default:
        return node;
    }
  }

  private column(node: Of<'column'>, parameters: readonly string[]): Expression {
    const { name } = node;
    const source = node.source && unreserved(node.source);
    const canonical = canonicalName(name);
    if (SYSTEM_COLUMNS.includes(canonical) || (!source && parameters.includes(canonical)))
      return { ...node, source, name: unreserved(name) };
    const sources = source ? [this.scope.named(source)] : this.scope.sources;
    // A key that Riffle knows by one name may have another on the server.
    const renamedKey = sources.flatMap(({ index, definition: { keys } }) => {
      const at = this.plan.sources[index]?.definition.keys.findIndex((key) => key.name === canonical);
      return keys.length === 1 && at === 0 && !this.hasKeyFields(index) ? keys : [];
    });
    const columns = sources.flatMap((each) => each.columns);
    const found = PSEUDO_COLUMNS.some((pseudo) => pseudo === canonical)
      ? renamedKey[0]
      : (findNamed(columns, this.infers ? name.text : canonical) ?? renamedKey[0]);
    return {
      ...node,
      source,
      name: !found || found.name === canonical ? unreserved(name) : build.exactName(found.name),
    };
  }

  /** Here the key is one record, and on the server a column for each of its fields. */
  private hasKeyFields(index: number): boolean {
    const key = this.plan.sources[index]?.definition.keys[0];
    return (
      key?.shape?.described?.kind === 'STRUCT' && this.scope.sources[index]?.definition.keys[0]?.type.kind !== 'STRUCT'
    );
  }

  private member(base: Expression, name: Identifier): Expression {
    const type = this.typeOf(base);
    if (!type && base.kind === 'column' && canonicalName(base.name) === 'ROWKEY')
      return this.column({ ...base, name }, []);
    if (type?.kind === 'MAP') return { kind: 'subscript', base, index: build.string(name.text), span: base.span };
    const fields =
      type?.kind === 'STRUCT'
        ? type.fields
        : this.scope.sources.flatMap(({ columns }) => columns.flatMap((column) => fieldsWithin(column.type)));
    const found = findNamed(fields, this.infers ? name.text : canonicalName(name));
    const spelt = !found || found.name === canonicalName(name) ? unreserved(name) : build.exactName(found.name);
    return { kind: 'field', base, name: spelt, span: base.span };
  }

  /** Numbers of several types, each cast to the one that holds them all. */
  private alike(expressions: readonly Expression[]): Expression[] {
    const types = expressions.map((each) => this.typeOf(each));
    const numeric = types.filter((type): type is SqlType => type !== undefined && isNumeric(type));
    const common = numeric.reduce<SqlType | undefined>((a, b) => a && commonType(a, b), numeric[0]);
    return expressions.map((each, at) => {
      const type = types[at];
      return common && type && isNumeric(type) && typeName(type) !== typeName(common) ? build.cast(each, common) : each;
    });
  }

  private searchedCase({ operand, branches, otherwise, span }: Of<'case'>): Expression {
    const results = this.alike([...branches.map(({ result }) => result), ...(otherwise ? [otherwise] : [])]);
    const searched = branches.map(({ when, result }, at) => ({
      when: operand ? build.comparison(operand, '=', when) : when,
      result: results[at] ?? result,
    }));
    return { kind: 'case', branches: searched, otherwise: otherwise && results.at(-1), span };
  }

  private quotient(node: Of<'arithmetic'>): Expression {
    if (this.typeOf(node)?.kind !== 'DECIMAL') return node;
    if (this.infers) return { ...node, left: build.cast(node.left, DOUBLE) };
    this.notes.add('differs', 'A DECIMAL quotient that does not end is NULL on a server. CAST one side to DOUBLE.');
    return node;
  }

  private call(node: Of<'call'>): Expression {
    const name = canonicalName(node.name);
    noteFunction(name, this.notes);
    if (WANTS_ONE_TYPE.includes(name)) return { ...node, args: this.alike(node.args) };
    // A server has no AVG of its own for decimals.
    const asDouble = (arg: Expression): Expression =>
      this.typeOf(arg)?.kind === 'DECIMAL' ? build.cast(arg, DOUBLE) : arg;
    return name === 'AVG' ? { ...node, args: node.args.map(asDouble) } : node;
  }
}
