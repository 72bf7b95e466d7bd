import { type DuckDBType, DuckDBTypeId as Id } from '@duckdb/node-api';
import type { SqlType } from '../../shared/types.ts';

/** Riffle's nearest type. Those that it lacks, such as UUID and INTERVAL, are text. */
export function sqlTypeOf(type: DuckDBType): SqlType {
  switch (type.typeId) {
    case Id.BOOLEAN:
      return { kind: 'BOOLEAN' };
    case Id.TINYINT:
    case Id.SMALLINT:
    case Id.INTEGER:
    case Id.UTINYINT:
    case Id.USMALLINT:
      return { kind: 'INT' };
    case Id.UINTEGER:
    case Id.BIGINT:
      return { kind: 'BIGINT' };
    case Id.UBIGINT:
    case Id.HUGEINT:
    case Id.UHUGEINT:
    case Id.BIGNUM:
      return { kind: 'BIGINT', unbounded: true };
    case Id.FLOAT:
    case Id.DOUBLE:
      return { kind: 'DOUBLE' };
    case Id.DECIMAL:
      return { kind: 'DECIMAL', digits: { precision: type.width, scale: type.scale } };
    case Id.BLOB:
    case Id.GEOMETRY:
      return { kind: 'BYTES' };
    case Id.DATE:
      return { kind: 'DATE' };
    case Id.TIME:
    case Id.TIME_NS:
      return { kind: 'TIME' };
    case Id.TIMESTAMP:
    case Id.TIMESTAMP_S:
    case Id.TIMESTAMP_MS:
    case Id.TIMESTAMP_NS:
    case Id.TIMESTAMP_TZ:
    case Id.TIMESTAMP_TZ_NS:
      return { kind: 'TIMESTAMP' };
    case Id.LIST:
    case Id.ARRAY:
      return { kind: 'ARRAY', element: sqlTypeOf(type.valueType) };
    case Id.MAP:
      return { kind: 'MAP', key: sqlTypeOf(type.keyType), value: sqlTypeOf(type.valueType) };
    case Id.STRUCT: {
      if (type.isTuple) return { kind: 'JSON' };
      const fields = type.entryTypes.map((each, index) => ({
        name: type.entryNames[index] ?? '',
        type: sqlTypeOf(each),
      }));
      return { kind: 'STRUCT', fields };
    }
    case Id.UNION:
    case Id.VARIANT:
      return { kind: 'JSON' };
    case Id.SQLNULL:
      return { kind: 'NULL' };
    default:
      return { kind: type.alias === 'JSON' ? 'JSON' : 'STRING' };
  }
}
