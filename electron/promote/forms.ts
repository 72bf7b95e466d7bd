import type { FormStatement, RowDraft, SourceDraft } from '../../shared/calls/promote.ts';
import { RiffleError, unlessRefused } from '../../shared/errors.ts';
import { type ColumnDefinition, canonicalName } from '../../shared/ksql/ast.ts';
import { invalid } from '../../shared/ksql/check/definitions.ts';
import { build, NOWHERE as span } from '../../shared/ksql/nodes.ts';
import { parseExpression } from '../../shared/ksql/parser.ts';
import { printStatement } from '../../shared/ksql/printer.ts';
import type { SqlType } from '../../shared/types.ts';
import { columnOf } from './infer-columns.ts';
import { literalOf } from './literals.ts';
import { property, typedName, typedSourceName } from './names.ts';
import { refusalOf, serverCatalog } from './server-check.ts';
import { timeProperties } from './source-declaration.ts';

const FROM_REGISTRY = ['AVRO', 'PROTOBUF', 'JSON_SR'];

function wordingOf(error: unknown): string {
  if (!(error instanceof RiffleError)) throw error;
  return [error.message, error.hint].filter(Boolean).join(' ');
}

/** Reads every field, so that all their faults show at once, and makes the statement if there is none. */
function formStatement<Field, Part>(
  fields: readonly Field[],
  read: (field: Field) => Part,
  print: (parts: Part[]) => string,
): FormStatement {
  const parts: Part[] = [];
  const fieldErrors = fields.map((field) => {
    try {
      parts.push(read(field));
      return undefined;
    } catch (error) {
      return wordingOf(error);
    }
  });
  try {
    return { fieldErrors, text: parts.length === fields.length ? print(parts) : undefined };
  } catch (error) {
    return { fieldErrors, error: wordingOf(error) };
  }
}

export function insertStatement({ name, kind, fields }: RowDraft): FormStatement {
  const columns = fields.map((field) => build.exactName(field.name));
  return formStatement(
    fields,
    ({ text, type, isKey }) => {
      if (text === null && isKey && kind === 'TABLE') throw invalid("A table's row needs its key.", undefined);
      return literalOf(text, type);
    },
    (values) => printStatement({ kind: 'insertValues', target: build.exactName(name), columns, values, span }),
  );
}

function typedType(text: string): SqlType {
  const cast = unlessRefused(() => parseExpression(`CAST(NULL AS ${text}\n)`));
  if (cast?.kind === 'cast' && cast.operand.kind === 'null') return serverCatalog().type(cast.type);
  throw invalid('Enter a type, such as STRING, DECIMAL(10, 2), ARRAY<INT> or STRUCT<a INT>.', undefined);
}

function printSource(draft: SourceDraft, columns: readonly ColumnDefinition[]): string {
  const { kind: what, topic, keyFormat, valueFormat, timestamp, timestampFormat } = draft;
  const hasValues = draft.columns.some(({ isKey }) => !isKey);
  const time = timestamp && ({ kind: 'column', name: typedName(timestamp), span } as const);
  const isWhole =
    FROM_REGISTRY.includes(valueFormat) &&
    columns
      .filter(({ role }) => !role)
      .map(({ name }) => name.text)
      .join() === 'ROWVAL';
  const properties = [
    property('KAFKA_TOPIC', topic),
    property('KEY_FORMAT', keyFormat),
    property('VALUE_FORMAT', valueFormat),
    ...(isWhole ? [property('WRAP_SINGLE_VALUE', build.boolean(false))] : []),
    ...(time ? timeProperties(time, timestampFormat || undefined) : []),
  ];
  const name = typedSourceName(draft.name);
  const text = printStatement({
    kind: 'createSource',
    what,
    name,
    orReplace: false,
    ifNotExists: false,
    readOnly: false,
    columns,
    properties,
    span,
  });
  // With no columns of its own, the server takes the registry's, and only it can check them.
  if (!hasValues && FROM_REGISTRY.includes(valueFormat)) return text;
  if (!hasValues) throw invalid('Add a column for the value.', undefined);
  const refusal = refusalOf(text);
  if (refusal) throw invalid(refusal.message, undefined, refusal.hint);
  return text;
}

export function createStatement(draft: SourceDraft): FormStatement {
  return formStatement(
    draft.columns,
    ({ name, type, isKey }) =>
      columnOf({ name: canonicalName(typedName(name)), type: typedType(type) }, isKey ? draft.kind : undefined),
    (columns) => printSource(draft, columns),
  );
}
