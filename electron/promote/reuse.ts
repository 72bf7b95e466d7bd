import { unlessRefused } from '../../shared/errors.ts';
import { type CreateAs, type CreateSource, canonicalName, type Statement } from '../../shared/ksql/ast.ts';
import { build, NOWHERE } from '../../shared/ksql/nodes.ts';
import { parseStatement } from '../../shared/ksql/parser.ts';
import { printStatement } from '../../shared/ksql/printer.ts';
import type { ServerField, ServerSource } from '../../shared/ksqldb.ts';
import type { SqlType, StructField } from '../../shared/types.ts';
import { columnOf, neededScale } from './infer-columns.ts';
import { findNamed, formatOf, property, settingOf, without } from './names.ts';

/** What the queries read of a source. */
export interface Needs {
  readonly key: boolean;
  /** Each is the way to a field. The empty path is the whole value. */
  readonly paths: readonly (readonly string[])[];
}

/** With the formats and the topic, these decide what a source makes of a record. */
const READING_PROPERTIES = [
  'TIMESTAMP_FORMAT',
  'KEY_DELIMITER',
  'VALUE_DELIMITER',
  'WRAP_SINGLE_VALUE',
  'WINDOW_TYPE',
  'WINDOW_SIZE',
];

function statementOf({ statement }: ServerSource): Statement | undefined {
  return unlessRefused(() => parseStatement(statement));
}

function holds(have: SqlType, want: SqlType, path: readonly string[] = []): boolean {
  if (have.kind === 'STRUCT' && want.kind === 'STRUCT') {
    const [step, ...rest] = path;
    const needed = step === undefined ? want.fields : [findNamed(want.fields, step) ?? []].flat();
    return needed.every(({ name, type }) => {
      const field = findNamed(have.fields, name);
      return field !== undefined && holds(field.type, type, rest);
    });
  }
  if (have.kind === 'ARRAY' && want.kind === 'ARRAY') return holds(have.element, want.element);
  if (have.kind === 'MAP' && want.kind === 'MAP') return holds(have.value, want.value);
  if (have.kind === 'DECIMAL' && want.kind === 'DECIMAL') return (have.digits?.scale ?? 0) >= neededScale(want);
  return have.kind === want.kind || (have.kind === 'BIGINT' && want.kind === 'INT');
}

/** Why the server's source would give other rows than this declaration, if it would. */
export function misfit(have: ServerSource, want: CreateSource, needs: Needs): string | undefined {
  const { properties } = want;
  if (have.kind !== want.what) return `is a ${have.kind.toLowerCase()}`;
  if (have.topic !== settingOf(properties, 'KAFKA_TOPIC')) return `reads the topic ${have.topic}`;
  if (have.valueFormat !== formatOf(properties, 'VALUE')) return `reads values as ${have.valueFormat}`;
  const made = statementOf(have);
  if (!made || !('properties' in made)) return 'has a declaration that Riffle cannot read';
  const timeOf = ({ properties: all }: Pick<CreateSource, 'properties'>): string | undefined =>
    settingOf(all, 'TIMESTAMP')?.replaceAll('`', '').toUpperCase();
  if (timeOf(made) !== timeOf(want)) return 'has another event time';
  const other = READING_PROPERTIES.find((name) => settingOf(made.properties, name) !== settingOf(properties, name));
  if (other) return `has another ${other}`;

  const wanted = (isKey: boolean): StructField[] =>
    want.columns
      .filter(({ role }) => (role === 'KEY' || role === 'PRIMARY KEY') === isKey)
      .map(({ name, type }) => ({ name: canonicalName(name), type: type as SqlType }));
  const [keys, wantedKeys] = [have.fields.filter(({ role }) => role === 'key'), wanted(true)];
  const hasSameKey =
    have.keyFormat === formatOf(properties, 'KEY') &&
    keys.length === wantedKeys.length &&
    wantedKeys.every(({ type }, at) => holds((keys[at] as ServerField).type, type));
  if (needs.key && !hasSameKey) return 'has another key';
  const values: SqlType = { kind: 'STRUCT', fields: have.fields.filter(({ role }) => role !== 'key') };
  const lacking = needs.paths.find((path) => !holds(values, { kind: 'STRUCT', fields: wanted(false) }, path));
  return (
    lacking && (lacking.length > 0 ? `lacks ${lacking.join('->')}, or gives it another type` : 'has other columns')
  );
}

/** The server's source as a declaration, for checking what reads it. It reads records as `like` does. */
export function declarationOf(have: ServerSource, like: CreateSource): CreateSource {
  const columns = have.fields.flatMap((field) =>
    field.role === 'header'
      ? like.columns.filter(({ name }) => canonicalName(name) === field.name)
      : columnOf(field, field.role && have.kind),
  );
  const properties = [property('KEY_FORMAT', have.keyFormat), ...without(like.properties, 'KEY_FORMAT')];
  return { ...like, name: build.exactName(have.name), columns, properties, span: NOWHERE };
}

/** By that statement alone, whose query still runs. */
export function isMadeBy(have: ServerSource, statement: CreateAs): boolean {
  const made = statementOf(have);
  return have.writeQueries.length === 1 && made !== undefined && printStatement(made) === printStatement(statement);
}
