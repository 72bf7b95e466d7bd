import { entryOf } from '../entry-of.ts';
import type { Identifier, InsertValues, SourceKind, Statement } from '../ksql/ast.ts';
import { invalid } from '../ksql/check/definitions.ts';
import { parseStatement } from '../ksql/parser.ts';
import type { Variables } from '../ksql/variables.ts';
import { didYouMean } from '../suggest.ts';
import { STEP_ADVICE } from './advice.ts';
import { withoutChoices } from './by-type.ts';
import { create, literalOf, settingOf } from './definitions.ts';
import { parseRaw } from './helpers.ts';
import type { Entity } from './interfaces.ts';
import { declaredName, declaredType, resolveName } from './names.ts';
import { type Context, selectOf } from './query.ts';
import { toScalar } from './scalars.ts';
import { named, type TypeArgument } from './sources.ts';
import { untranslatable } from './syntax.ts';
import { within } from './trees.ts';
import {
  argumentsOf,
  type Call,
  expectFlag,
  expectKind,
  optionsOf,
  propertiesOf,
  type Query,
  type Value,
} from './values.ts';
import { type STARTERS, STEPS } from './vocabulary.ts';

export interface ScriptContext extends Context {
  readonly text: string;
  readonly variables: Variables;
}

type Starter = (site: Call, type: TypeArgument | undefined, context: ScriptContext) => Value;

function statements({ span }: Call, build: () => Statement[]): Value {
  return { kind: 'statements', build, span };
}

function read(pull: boolean): Starter {
  return (site, type) => {
    const { name, rest } = named(site, type);
    argumentsOf(rest, 0);
    return {
      kind: 'query',
      source: name,
      entity: type?.isDeclared ? type.entity() : undefined,
      pull,
      steps: [],
      span: site.span,
    };
  };
}

function insertRow(row: Value, written: Identifier, entity: Entity | undefined, context: Context): InsertValues {
  const { name: target, columns } = context.sources.resolve(written);
  const given = propertiesOf(row).flatMap(({ key, name: column, value }) => {
    const field = entity?.fields.find((each) => declaredName(each.name) === declaredName(key));
    if (entity && !field && key.toUpperCase() !== 'ROWTIME') {
      const hint = didYouMean(
        key,
        entity.fields.map((each) => each.name),
      );
      throw invalid(`${entity.name} has no field "${key}".`, column.span, hint);
    }
    if (field?.readonly) return [];
    const { name, found } = resolveName(column, columns);
    const { expression } = toScalar(value, field ? declaredType(field.type) : found?.type);
    Array.from(within(expression, context.budget));
    return [{ name, expression }];
  });
  if (given.length === 0) throw invalid('This row has no field that can be written.', row.span);
  const values = given.map(({ expression }) => expression);
  return { kind: 'insertValues', target, columns: given.map(({ name }) => name), values, span: row.span };
}

function drop(what: SourceKind): Starter {
  return (site, type, { sources }) => {
    const { name, rest } = named(site, type);
    const { ifExists, deleteTopic } = optionsOf(argumentsOf(rest, 0, 1)[0], ['ifExists', 'deleteTopic']);
    const flags = { ifExists: expectFlag(ifExists), deleteTopic: expectFlag(deleteTopic) };
    return statements(site, () => [
      { kind: 'drop', what, name: sources.resolve(name).name, ...flags, span: site.span },
    ]);
  };
}

export const STARTER_TRANSLATIONS: Readonly<Record<keyof typeof STARTERS, Starter>> = {
  from: read(false),
  pull: read(true),
  createStream: (...given) => create('STREAM', false, ...given),
  createTable: (...given) => create('TABLE', false, ...given),
  createOrReplaceStream: (...given) => create('STREAM', true, ...given),
  createOrReplaceTable: (...given) => create('TABLE', true, ...given),
  insertInto(site, type, context) {
    const { name, rest } = named(site, type);
    const [given] = rest.args;
    if (!given || given.kind === 'query') {
      const hint = `Write insertInto('${name.text}', { id: 1 }), or from('source').insertInto('${name.text}') for a query.`;
      throw invalid('insertInto needs a row, or an array of rows.', given?.span ?? site.span, hint);
    }
    argumentsOf(rest, 1);
    const rows = given.kind === 'list' ? given.elements : [given];
    const entity = type?.entity();
    return statements(site, () => rows.map((row) => insertRow(row, name, entity, context)));
  },
  dropStream: drop('STREAM'),
  dropTable: drop('TABLE'),
  describe(site, type, { sources }) {
    const { name, rest } = named(site, type);
    argumentsOf(rest, 0);
    return statements(site, () => [
      { kind: 'describe', what: 'SOURCE', name: sources.resolve(name).name, span: site.span },
    ]);
  },
  explain(site, _, context) {
    const query = expectKind(argumentsOf(site, 1)[0], 'query');
    return statements(site, () => [{ kind: 'explain', subject: selectOf(query, context), span: site.span }]);
  },
  set(site) {
    const [property, value] = argumentsOf(site, 2);
    const text = (given: Value): string => {
      const literal = literalOf(given);
      return 'text' in literal ? literal.text : 'value' in literal ? String(literal.value) : '';
    };
    return statements(site, () => [{ kind: 'set', property: text(property), value: text(value), span: site.span }]);
  },
  ksql: (site, _, { text, variables }) =>
    statements(site, () => [
      parseRaw(argumentsOf(site, 1)[0], text, (raw) => parseStatement(raw, undefined, variables)),
    ]),
};

export function addStep(query: Query, site: Call, type: TypeArgument | undefined, context: Context): Value {
  const { name, nameSpan, span } = site;
  if (!Object.hasOwn(STEPS, name)) {
    const steps = Object.keys(STEPS);
    const hint = entryOf(STEP_ADVICE, name) ?? didYouMean(name, steps) ?? `The steps are ${steps.join(', ')}.`;
    throw untranslatable(`the step .${name}()`, hint, nameSpan);
  }
  if (name !== 'insertInto') return { ...query, steps: [...query.steps, site], span };
  const { name: written, rest } = named(site, type);
  const properties = propertiesOf(argumentsOf(rest, 0, 1)[0]).map(settingOf);
  return statements(site, () => {
    const select = withoutChoices(selectOf({ ...query, pull: false }, context));
    return [{ kind: 'insertSelect', target: context.sources.resolve(written).name, properties, query: select, span }];
  });
}
