import { z } from 'zod';
import type { RelationColumn } from '../../../shared/feldera.ts';
import type { SqlType } from '../../../shared/types.ts';

interface Field {
  readonly name: string;
  readonly case_sensitive: boolean;
  readonly columntype: ColumnType;
}

interface ColumnType {
  readonly type?: string | null;
  readonly nullable: boolean;
  readonly precision?: number | null;
  readonly scale?: number | null;
  readonly component?: ColumnType | null;
  readonly key?: ColumnType | null;
  readonly value?: ColumnType | null;
  readonly fields?: readonly Field[] | null;
}

const columnType: z.ZodType<ColumnType> = z.lazy(() =>
  z.object({
    type: z.string().nullish(),
    nullable: z.boolean(),
    precision: z.number().nullish(),
    scale: z.number().nullish(),
    component: columnType.nullish(),
    key: columnType.nullish(),
    value: columnType.nullish(),
    fields: z.array(field).nullish(),
  }),
);

export const identifier = z.object({ name: z.string(), case_sensitive: z.boolean().default(false) });
const field: z.ZodType<Field> = identifier.extend({ columntype: columnType });

export const column = field.transform(
  (one): RelationColumn => ({
    name: nameOf(one),
    caseSensitive: one.case_sensitive,
    typeText: textOf(one.columntype),
    type: typeOf(one.columntype),
    nullable: one.columntype.nullable,
  }),
);

/** The schema may keep the program's spelling of a name that was not quoted. */
export function nameOf({ name, case_sensitive }: Omit<Field, 'columntype'>): string {
  return case_sensitive ? name : name.toLowerCase();
}

/** Each is the narrowest type that holds every value. */
const SCALARS = new Map<string, SqlType>(
  (
    [
      [{ kind: 'BOOLEAN' }, 'BOOLEAN'],
      [{ kind: 'INT' }, 'TINYINT SMALLINT INTEGER UTINYINT USMALLINT'],
      [{ kind: 'BIGINT' }, 'BIGINT UINTEGER'],
      [{ kind: 'DECIMAL', digits: { precision: 20, scale: 0 } }, 'UBIGINT'],
      [{ kind: 'DOUBLE' }, 'REAL DOUBLE'],
      [{ kind: 'STRING' }, 'CHAR VARCHAR UUID'],
      [{ kind: 'BYTES' }, 'BINARY VARBINARY'],
      [{ kind: 'DATE' }, 'DATE'],
      [{ kind: 'TIME' }, 'TIME'],
      [{ kind: 'TIMESTAMP' }, 'TIMESTAMP TIMESTAMP_TZ'],
      [{ kind: 'NULL' }, 'NULL'],
    ] as const
  ).flatMap(([type, names]) => names.split(' ').map((name): [string, SqlType] => [name, type])),
);

/** A VARIANT, an interval and whatever a newer server adds are shown as the JSON that they come in. */
function typeOf({ type, precision, scale, component, key, value, fields }: ColumnType): SqlType {
  if (component) return { kind: 'ARRAY', element: typeOf(component) };
  if (key && value) return { kind: 'MAP', key: typeOf(key), value: typeOf(value) };
  if (fields) {
    return { kind: 'STRUCT', fields: fields.map((one) => ({ name: nameOf(one), type: typeOf(one.columntype) })) };
  }
  if (type !== 'DECIMAL') return SCALARS.get(type ?? 'VARCHAR') ?? { kind: 'JSON' };
  return precision && precision > 0 ? { kind: type, digits: { precision, scale: scale ?? 0 } } : { kind: type };
}

function textOf({ type, precision, scale, component, key, value, fields }: ColumnType): string {
  if (component) return `${textOf(component)} ARRAY`;
  if (key && value) return `MAP<${textOf(key)}, ${textOf(value)}>`;
  if (fields) return `ROW(${fields.map((one) => `${nameOf(one)} ${textOf(one.columntype)}`).join(', ')})`;
  const name = type ?? 'VARCHAR';
  if (!precision || precision < 0) return name;
  if (name === 'DECIMAL') return `DECIMAL(${precision}, ${scale ?? 0})`;
  return /CHAR|BINARY/.test(name) ? `${name}(${precision})` : name;
}
