import { RiffleError } from '../../shared/errors.ts';
import {
  type ColumnDefinition,
  type CreateSource,
  canonicalName,
  type Expression,
  type Identifier,
  type Property,
} from '../../shared/ksql/ast.ts';
import { fieldName } from '../../shared/ksql/check/access.ts';
import type { Catalog } from '../../shared/ksql/check/catalog.ts';
import type { SourceDefinition } from '../../shared/ksql/check/definitions.ts';
import type { Shape } from '../../shared/ksql/check/shape.ts';
import { BIGINT, STRING } from '../../shared/ksql/check/typed.ts';
import { build, NOWHERE } from '../../shared/ksql/nodes.ts';
import { printExpression } from '../../shared/ksql/printer.ts';
import type { SqlType } from '../../shared/types.ts';
import { columnOf, inferColumns, type Usage } from './infer-columns.ts';
import { timeEncodingOf } from './infer-time.ts';
import { findNamed, formatOf, property, settingOf, unreserved, without } from './names.ts';
import type { Notes } from './notes.ts';
import type { TopicProfile } from './profile.ts';

export interface SourceFacts {
  /** As the queries read it, with the time field that was chosen. */
  readonly definition: SourceDefinition;
  readonly written: CreateSource | undefined;
  readonly profile: TopicProfile;
  readonly usage: Usage;
  readonly readsKey: boolean;
}

/** An event time that TIMESTAMP cannot name, so that a query must first compute it. */
export interface ComputedTime {
  readonly expression: Expression;
  readonly pattern?: string;
}

function refuseUnreadable({ profile, readsKey, written }: SourceFacts): void {
  for (const side of ['value', 'key'] as const) {
    const { encoding, faults } = profile[side];
    if ((side === 'key' && !readsKey) || formatOf(written?.properties ?? [], side === 'key' ? 'KEY' : 'VALUE'))
      continue;
    if (encoding?.obstacle) {
      throw new RiffleError(
        'UNSUPPORTED',
        `The ${side}s of ${profile.topic} ${encoding.obstacle}, which ksqlDB cannot read as Riffle does.`,
        {
          hint: `Declare a stream with a ${side.toUpperCase()}_FORMAT and the columns that the bytes really have, and query that.`,
        },
      );
    }
    if (!encoding && faults[0] !== undefined)
      throw new RiffleError('INVALID_RECORD', `No sampled ${side} of ${profile.topic} could be decoded: ${faults[0]}`);
  }
}

function timeOf(
  { definition, profile }: SourceFacts,
  columns: readonly ColumnDefinition[],
  notes: Notes,
): ComputedTime | undefined {
  const { path = [], format } = definition.timestamp ?? {};
  let type: SqlType | undefined = {
    kind: 'STRUCT',
    fields: columns.map((each) => ({ name: canonicalName(each.name), type: each.type as SqlType })),
  };
  let shape: Shape = profile.value.shape;
  let expression: Expression | undefined;
  for (const step of path) {
    const field: { name: string; type: SqlType } | undefined =
      type?.kind === 'STRUCT' ? findNamed(type.fields, step.text) : undefined;
    if (!field) return undefined;
    const name: Identifier = build.exactName(field.name);
    expression = expression
      ? { kind: 'field', base: expression, name, span: NOWHERE }
      : { kind: 'column', name, span: NOWHERE };
    [type, shape] = [field.type, shape.member(fieldName(step))];
  }
  if (!expression || format !== undefined || type?.kind === 'TIMESTAMP')
    return expression && { expression, pattern: format };
  const cells = profile.value.scalarsAt(shape);
  const encoding =
    timeEncodingOf(cells) ??
    (cells.length === 0 && type?.kind === 'BIGINT' ? { kind: 'count', perSecond: 1000 } : undefined);
  const label = path.map(({ text }) => text).join('->');
  if (!encoding) {
    throw new RiffleError(
      'UNSUPPORTED',
      `The sampled values of ${label} are not times of one form, which a server needs.`,
      {
        hint: 'Choose another time field, or declare the stream with TIMESTAMP and TIMESTAMP_FORMAT.',
      },
    );
  }
  if (encoding.kind === 'text') {
    if (!encoding.hasZone)
      notes.add('differs', `${label} has no zone. Riffle takes it for UTC, and a server for its own local time.`);
    if (profile.value.encoding?.format === 'AVRO' && encoding.pattern.includes('SSSSSS'))
      notes.add(
        'warning',
        `If ${label} is a time in microseconds in its Avro schema, a server reads it as a BIGINT, and not as this text.`,
      );
    return { expression, pattern: encoding.pattern };
  }
  const { perSecond } = encoding;
  const number =
    type?.kind === 'STRING'
      ? build.cast(expression, { kind: 'DECIMAL', digits: { precision: 38, scale: 9 } })
      : expression;
  const factor = build.number(String(perSecond === 1 ? 1000 : perSecond / 1000));
  const whole = (each: Expression): Expression => (type?.kind === 'BIGINT' ? each : build.cast(each, BIGINT));
  if (perSecond === 1000) return { expression: whole(number) };
  if (perSecond > 1000)
    return { expression: { kind: 'arithmetic', operator: '/', left: whole(number), right: factor, span: NOWHERE } };
  const left = type?.kind === 'INT' ? whole(number) : number;
  const millis: Expression = { kind: 'arithmetic', operator: '*', left, right: factor, span: NOWHERE };
  return { expression: type?.kind === 'INT' ? millis : whole(millis) };
}

export function timeProperties(column: Expression, pattern: string | undefined): Property[] {
  return [
    property('TIMESTAMP', printExpression(column)),
    ...(pattern === undefined ? [] : [property('TIMESTAMP_FORMAT', pattern)]),
  ];
}

/** A source's declaration with all that a server needs stated, and the notes that hold if it is run. */
export function declareForServer(
  facts: SourceFacts,
  local: Catalog,
  notes: Notes,
): { statement: CreateSource; time?: ComputedTime; doubts: readonly string[] } {
  const { definition, written, profile, usage, readsKey } = facts;
  const { kind, open } = definition;
  refuseUnreadable(facts);
  const inferred = inferColumns(profile, usage);
  const declared = (written?.columns ?? []).map((column) => ({
    ...column,
    name: unreserved(column.name),
    type: local.type(column.type),
  }));
  const declaresKey = declared.some(({ role }) => role === 'KEY' || role === 'PRIMARY KEY');
  const infersKey = !declaresKey && definition.keys.length > 0;
  const keys = !infersKey
    ? []
    : inferred.keys.length === 0 && (readsKey || kind === 'TABLE')
      ? [{ name: 'ROWKEY', type: STRING }]
      : inferred.keys;
  const values = open
    ? inferred.values.filter(({ name }) => !declared.some((column) => canonicalName(column.name) === name))
    : [];
  if (open && values.length === 0) {
    throw new RiffleError('UNSUPPORTED', `${profile.topic} has no records to infer its columns from.`, {
      hint: 'Declare them with CREATE STREAM, and promote the query again.',
    });
  }
  const columns = [...keys.map((key) => columnOf(key, kind)), ...declared, ...values.map((value) => columnOf(value))];

  const own = written?.properties ?? [];
  // Values that Riffle reads by declared columns are JSON, or what a schema turns into it.
  const valueFormat = open || inferred.valueFormat !== 'KAFKA' ? inferred.valueFormat : 'JSON';
  const time = timeOf(facts, columns, notes);
  const isPlainTime = time?.expression.kind === 'column';
  const properties = [
    property('KAFKA_TOPIC', profile.topic),
    property('KEY_FORMAT', formatOf(own, 'KEY') ?? (infersKey ? inferred.keyFormat : 'KAFKA')),
    property('VALUE_FORMAT', formatOf(own, 'VALUE') ?? valueFormat),
    ...(open && inferred.unwrapped && !settingOf(own, 'WRAP_SINGLE_VALUE')
      ? [property('WRAP_SINGLE_VALUE', build.boolean(false))]
      : []),
    ...without(own, 'KAFKA_TOPIC', 'FORMAT', 'KEY_FORMAT', 'VALUE_FORMAT', 'TIMESTAMP', 'TIMESTAMP_FORMAT'),
    ...(time && isPlainTime ? timeProperties(time.expression, time.pattern) : []),
  ];
  return {
    statement: {
      kind: 'createSource',
      what: kind,
      name: build.exactName(definition.name),
      orReplace: false,
      ifNotExists: false,
      readOnly: written?.readOnly ?? false,
      columns,
      properties,
      span: NOWHERE,
    },
    time: isPlainTime ? undefined : time,
    doubts: open ? inferred.doubts : [],
  };
}
