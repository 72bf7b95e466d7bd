import { type DuckDBType, DuckDBTypeId } from '@duckdb/node-api';
import { quoteName } from '../../../../electron/duckdb/quoting.ts';
import { type Cursor, type Name, SqlFault } from './tokens.ts';

/** As the API describes a type. */
export interface ColumnType {
  readonly type: string;
  readonly nullable: boolean;
  readonly precision?: number;
  readonly scale?: number;
  readonly component?: ColumnType;
  readonly key?: ColumnType;
  readonly value?: ColumnType;
  readonly fields?: readonly Field[];
}

export interface Field extends Name {
  readonly columntype: ColumnType;
  readonly unused: boolean;
}

export const INTEGER_BITS: Readonly<Record<string, number>> = { TINYINT: 8, SMALLINT: 16, INTEGER: 32, BIGINT: 64 };

const SCALARS = new Set([
  ...Object.keys(INTEGER_BITS).flatMap((type) => [type, `U${type}`]),
  ...'BOOLEAN REAL DOUBLE DECIMAL CHAR VARCHAR BINARY VARBINARY TIME DATE TIMESTAMP UUID VARIANT'.split(' '),
]);
const SYNONYMS: Readonly<Record<string, string>> = {
  BOOL: 'BOOLEAN',
  INT2: 'SMALLINT',
  INT: 'INTEGER',
  INT4: 'INTEGER',
  INT8: 'BIGINT',
  INT64: 'BIGINT',
  FLOAT4: 'REAL',
  FLOAT8: 'DOUBLE',
  FLOAT64: 'DOUBLE',
  NUMERIC: 'DECIMAL',
  STRING: 'VARCHAR',
  TEXT: 'VARCHAR',
  BYTEA: 'VARBINARY',
  DATETIME: 'TIMESTAMP',
};
const IN_DUCKDB: Readonly<Record<string, string>> = {
  CHAR: 'VARCHAR',
  VARIANT: 'JSON',
};
const FROM_DUCKDB: Readonly<Record<string, string>> = {
  HUGEINT: 'BIGINT',
  FLOAT: 'REAL',
  BLOB: 'VARBINARY',
  JSON: 'VARIANT',
  'TIMESTAMP WITH TIME ZONE': 'TIMESTAMP',
};
const MAX_PRECISION = 38;
const UNLIMITED = -1;

export function fieldOf(name: Name, columntype: ColumnType): Field {
  return { ...name, columntype, unused: false };
}

function readScalar(cursor: Cursor): ColumnType {
  const token = cursor.take('a type', 'word');
  const written = token.value.toUpperCase();
  const type = SYNONYMS[written] ?? written;
  if (!SCALARS.has(type)) throw new SqlFault(token, `Unknown identifier '${token.value}'`);
  cursor.accept('precision');
  const [precision, scale] = cursor.accept('(')
    ? cursor.list(() => Number(cursor.take('a number', 'number').text))
    : [];
  if (type === 'DECIMAL') return { type, nullable: true, precision: precision ?? MAX_PRECISION, scale: scale ?? 0 };
  if (type.startsWith('VAR') && type !== 'VARIANT') return { type, nullable: true, precision: precision ?? UNLIMITED };
  return { type: cursor.accept('unsigned') ? `U${type}` : type, nullable: true, precision };
}

function readElement(cursor: Cursor): ColumnType {
  if (cursor.accept('row (')) {
    return { type: 'STRUCT', nullable: true, fields: cursor.list(() => fieldOf(cursor.name(), readType(cursor))) };
  }
  if (!cursor.accept('map <')) return readScalar(cursor);
  const key = { ...readType(cursor), nullable: false };
  cursor.expect(',');
  const value = readType(cursor);
  cursor.expect('>');
  return { type: 'MAP', nullable: true, key, value };
}

export function readType(cursor: Cursor): ColumnType {
  let type = readElement(cursor);
  while (cursor.accept('array')) type = { type: 'ARRAY', nullable: true, component: type };
  return cursor.accept('null') || !cursor.accept('not null') ? type : { ...type, nullable: false };
}

/** With `bytes` as VARCHAR they are what JSON can be cast to, as only a cast from text reads the escapes of bytes. */
export function duckDbColumns(fields: readonly Field[], bytes = 'BLOB'): string {
  return fields.map(({ name, columntype }) => `${quoteName(name)} ${duckDbType(columntype, bytes)}`).join(', ');
}

function duckDbType({ type, precision, scale, component, key, value, fields }: ColumnType, bytes: string): string {
  if (component) return `${duckDbType(component, bytes)}[]`;
  if (key && value) return `MAP(${duckDbType(key, bytes)}, ${duckDbType(value, bytes)})`;
  if (fields) return `STRUCT(${duckDbColumns(fields, bytes)})`;
  if (type.endsWith('BINARY')) return bytes;
  return type === 'DECIMAL' ? `DECIMAL(${precision}, ${scale})` : (IN_DUCKDB[type] ?? type);
}

export function nameOf(name: string): Name {
  return { name, case_sensitive: name !== name.toLowerCase() };
}

/** DuckDB does not say what can be NULL, so everything can. A type that Feldera lacks is given as text. */
export function columnTypeOf(type: DuckDBType): ColumnType {
  const nullable = true;
  switch (type.typeId) {
    case DuckDBTypeId.DECIMAL:
      return { type: 'DECIMAL', nullable, precision: type.width, scale: type.scale };
    case DuckDBTypeId.LIST:
      return { type: 'ARRAY', nullable, component: columnTypeOf(type.valueType) };
    case DuckDBTypeId.MAP:
      return { type: 'MAP', nullable, key: columnTypeOf(type.keyType), value: columnTypeOf(type.valueType) };
    case DuckDBTypeId.STRUCT: {
      const fields = type.entryNames.map((name) => fieldOf(nameOf(name), columnTypeOf(type.typeForEntry(name))));
      return { type: 'STRUCT', nullable, fields };
    }
    default: {
      const text = type.alias ?? type.toString();
      const name = FROM_DUCKDB[text] ?? text;
      const isPlain = SCALARS.has(name) && name !== 'VARCHAR';
      return isPlain ? { type: name, nullable } : { type: 'VARCHAR', nullable, precision: UNLIMITED };
    }
  }
}
