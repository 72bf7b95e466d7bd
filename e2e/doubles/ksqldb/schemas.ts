import type { SourceDefinition } from '../../../shared/ksql/check/definitions.ts';
import { backquote } from '../../../shared/ksql/quoting.ts';
import { type SqlType, type StructField, typeName } from '../../../shared/types.ts';

export interface Column extends StructField {
  readonly isKey?: boolean;
  /** The header's name, or `true` for all of them. */
  readonly header?: string | true;
}

export function columnsOf({ keys, values }: SourceDefinition): Column[] {
  return [...keys.map((key) => ({ ...key, isKey: true })), ...values];
}

/** A type as a query's header spells it. */
export function typeText(type: SqlType): string {
  switch (type.kind) {
    case 'INT':
      return 'INTEGER';
    case 'ARRAY':
      return `ARRAY<${typeText(type.element)}>`;
    case 'MAP':
      return `MAP<${typeText(type.key)}, ${typeText(type.value)}>`;
    case 'STRUCT':
      return `STRUCT<${schemaText(type.fields) || ' '}>`;
    default:
      return typeName(type);
  }
}

function suffixOf({ isKey, header }: Column): string {
  if (header === undefined) return isKey ? ' KEY' : '';
  return header === true ? ' HEADERS' : ` HEADER('${header}')`;
}

export function schemaText(columns: readonly Column[]): string {
  return columns.map((column) => `${backquote(column.name)} ${typeText(column.type)}${suffixOf(column)}`).join(', ');
}

/** A type as an entity describes it, which leaves out a map's key. */
export function schemaInfo(type: SqlType): object {
  const member = type.kind === 'ARRAY' ? type.element : type.kind === 'MAP' ? type.value : undefined;
  return {
    type: type.kind === 'INT' ? 'INTEGER' : type.kind,
    fields: type.kind === 'STRUCT' ? type.fields.map(fieldInfo) : null,
    memberSchema: member ? schemaInfo(member) : null,
    parameters: type.kind === 'DECIMAL' ? type.digits : undefined,
  };
}

export function fieldInfo({ name, type, isKey, header }: Column): object {
  return {
    name,
    schema: schemaInfo(type),
    type: isKey ? 'KEY' : header === undefined ? undefined : 'HEADER',
    headerKey: header === true ? undefined : header,
  };
}
