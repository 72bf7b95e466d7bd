import type { ColumnDefinition, Identifier, Literal, Property as Setting, SourceKind, Statement } from '../ksql/ast.ts';
import { SYSTEM_COLUMNS } from '../ksql/check/declare.ts';
import { invalid } from '../ksql/check/definitions.ts';
import { printDuration } from '../ksql/print/queries.ts';
import { didYouMean } from '../suggest.ts';
import { withoutChoices } from './by-type.ts';
import { durationOf } from './helpers.ts';
import type { Entity } from './interfaces.ts';
import { columnName, declaredType, refuseVariable } from './names.ts';
import { type Context, selectOf } from './query.ts';
import { expressionOf } from './scalars.ts';
import { named, type TypeArgument } from './sources.ts';
import {
  argumentsOf,
  type Call,
  expectFlag,
  expectKind,
  misplaced,
  type Property,
  propertiesOf,
  type Query,
  type Value,
} from './values.ts';

/** These shape the statement. Any other option is a property of its WITH clause. */
const OWN_OPTIONS = ['orReplace', 'ifNotExists', 'source', 'key'];

export function literalOf(value: Value): Literal {
  const { span } = value;
  if (value.kind === 'text') {
    refuseVariable(value.value, span);
    return { kind: 'string', value: value.value, span };
  }
  const expression = expressionOf(value);
  if (expression.kind === 'number' || expression.kind === 'boolean') return expression;
  throw misplaced(value, 'a text, a number, true or false');
}

/** `valueFormat` is VALUE_FORMAT. */
export function settingOf({ key, name: { span }, value }: Property): Setting {
  const text = key === 'topic' ? 'KAFKA_TOPIC' : key.replace(/(?<=[a-z])[A-Z]/g, '_$&').toUpperCase();
  const isSize = text === 'WINDOW_SIZE' && value.kind === 'duration';
  const given: Value = isSize ? { kind: 'text', value: printDuration(durationOf(value)), span: value.span } : value;
  return { name: { text, quoted: false, span }, value: literalOf(given) };
}

function columnsOf(
  { name: owner, fields }: Entity,
  what: SourceKind,
  keyOption: Value | undefined,
): ColumnDefinition[] {
  const names = fields.map(({ name }) => name);
  const keys = (keyOption?.kind === 'list' ? keyOption.elements : keyOption ? [keyOption] : []).map((key) => {
    const { value, span } = expectKind(key, 'text');
    if (!names.includes(value)) throw invalid(`${owner} has no field "${value}".`, span, didYouMean(value, names));
    return value;
  });
  // Every source has these already, and an interface lists them only to read them.
  const own = fields.filter(({ name }) => !SYSTEM_COLUMNS.includes(name.toUpperCase()));
  return own.map(({ name, type, role, span }) => {
    if (typeof role === 'object') refuseVariable(role.header, span);
    const key = what === 'TABLE' ? 'PRIMARY KEY' : 'KEY';
    return {
      name: columnName(name, span),
      type: declaredType(type),
      role: role === 'key' || keys.includes(name) ? key : role,
      span,
    };
  });
}

/** A server needs a topic and, for declared columns, a format. */
function withDefaults(settings: readonly Setting[], { text, span }: Identifier, hasColumns: boolean): Setting[] {
  const lacks = (...names: string[]): boolean => !settings.some(({ name }) => names.includes(name.text));
  const setting = (name: string, value: string): Setting => ({
    name: { text: name, quoted: false, span },
    value: { kind: 'string', value, span },
  });
  return [
    ...(lacks('KAFKA_TOPIC') ? [setting('KAFKA_TOPIC', text)] : []),
    ...settings,
    ...(hasColumns && lacks('VALUE_FORMAT', 'FORMAT') ? [setting('VALUE_FORMAT', 'JSON')] : []),
  ];
}

/** `createStream<T>(name, options)`, which is either a statement itself or goes on with `.as(query)`. */
export function create(
  what: SourceKind,
  replaces: boolean,
  site: Call,
  type: TypeArgument | undefined,
  context: Context,
): Value {
  const { name, rest } = named(site, type);
  const [given] = argumentsOf(rest, 0, 1);
  if (given?.kind === 'query') throw misplaced(given, 'an object of options', `Write ${site.name}(name).as(query).`);
  const options = propertiesOf(given);
  const option = (key: string): Value | undefined => options.find((each) => each.key === key)?.value;
  const properties = options.filter(({ key }) => !OWN_OPTIONS.includes(key)).map(settingOf);
  const { span } = site;
  const head = {
    what,
    name,
    orReplace: replaces || expectFlag(option('orReplace')),
    ifNotExists: expectFlag(option('ifNotExists')),
    span,
  };

  const build = (): Statement[] => {
    const key = option('key');
    if (key && !type)
      throw invalid('A key is one of the fields of an interface.', key.span, `Write ${site.name}<Name>(…).`);
    const columns = type ? columnsOf(type.entity(), what, key) : [];
    if (type && what === 'TABLE' && !columns.some(({ role }) => role === 'PRIMARY KEY')) {
      throw invalid(
        'A table needs a key.',
        type.span,
        "Give a field a type such as Key<int>, or add the option key: 'id'.",
      );
    }
    const readOnly = expectFlag(option('source'));
    return [
      {
        kind: 'createSource',
        ...head,
        readOnly,
        columns,
        properties: withDefaults(properties, name, columns.length > 0),
      },
    ];
  };

  const as = (query: Query): Statement => {
    const stray = option('key') ?? option('source');
    if (stray)
      throw invalid(
        'This option is not for a stream or table that a query makes.',
        stray.span,
        'Its key comes from partitionBy or groupBy.',
      );
    const select = withoutChoices(selectOf({ ...query, pull: false }, context));
    const [newKey] = select.partitionBy;
    if (what === 'TABLE' && newKey) {
      throw invalid(
        'partitionBy makes a stream, and not a table.',
        newKey.span,
        'Use createStream, or make a table with groupBy.',
      );
    }
    const isGrouped = query.steps.some((step) => step.name === 'groupBy');
    if (what === 'TABLE' && !isGrouped && context.sources.isStream(query.source)) {
      const hint = 'Use createStream, or make a table with groupBy.';
      throw invalid('With no groupBy, a stream makes a stream, and not a table.', site.nameSpan, hint);
    }
    if (what === 'STREAM' && isGrouped) {
      throw invalid('groupBy makes a table, and not a stream.', site.nameSpan, 'Use createTable.');
    }
    return { kind: 'createAs', ...head, properties, query: select };
  };
  return { kind: 'statements', build, as, span };
}
