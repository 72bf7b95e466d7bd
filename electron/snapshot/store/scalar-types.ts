import type { SqlType } from '../../../shared/types.ts';
import { SEEN } from './places.ts';
import { kindsOf, type Shape } from './shape.ts';

const MAX_DIGITS = 38;
/** DuckDB keeps a DECIMAL this wide in 64 bits. */
const QUICK_DIGITS = 18;
const WHEN_EMPTY: Partial<Record<SqlType['kind'], string>> = { INT: 'BIGINT', BIGINT: 'BIGINT', BOOLEAN: 'BOOLEAN' };

/** The kind that all its schemas give it. */
export function declaredKind({ declared }: Shape): SqlType['kind'] | undefined {
  const kinds = new Set(declared.map(({ kind }) => kind).filter((kind) => kind !== 'NULL'));
  return kinds.size === 1 ? [...kinds][0] : undefined;
}

function numberType(shape: Shape): string | undefined {
  const { seen, whole, declared } = shape;
  if (seen & SEEN.exponent && !(seen & SEEN.pastDouble) && declaredKind(shape) !== 'DECIMAL') return 'DOUBLE';
  const scales = declared.flatMap((type) => (type.kind === 'DECIMAL' && type.digits ? type.digits.scale : []));
  const scale = Math.max(shape.scale, ...scales.filter((each) => whole + each <= MAX_DIGITS));
  if (whole + scale > MAX_DIGITS) return seen & SEEN.pastDouble ? undefined : 'DOUBLE';
  // Arithmetic on the narrow type stays narrow, so it is only for values whose products fit.
  if (scale > 0 || scales.length > 0 || seen & SEEN.exponent)
    return `DECIMAL(${2 * (whole + scale) <= QUICK_DIGITS ? QUICK_DIGITS : MAX_DIGITS},${scale})`;
  return whole > QUICK_DIGITS + 1 || seen & SEEN.pastBigint ? 'HUGEINT' : 'BIGINT';
}

/** A schema's type, where DuckDB's holds every value. */
function textType(shape: Shape): string {
  const kind = declaredKind(shape);
  const fits = (sample: string): boolean => shape.longest <= sample.length && !(shape.seen & SEEN.signedText);
  if (kind === 'BYTES') return 'BLOB';
  if (kind === 'DATE' && fits('2000-01-01')) return 'DATE';
  if (kind === 'TIME' && fits('00:00:00.000000')) return 'TIME';
  return kind === 'TIMESTAMP' && fits('2000-01-01T00:00:00.000000Z') ? 'TIMESTAMP' : 'VARCHAR';
}

/** The one scalar type of DuckDB's that holds all the values exactly, if there is one. */
export function scalarType(shape: Shape): string | undefined {
  const kinds = kindsOf(shape);
  const kind = declaredKind(shape);
  // NaN and the infinities are text.
  if (kind === 'DOUBLE' && (kinds & ~(SEEN.number | SEEN.text)) === 0 && !(shape.seen & SEEN.pastDouble))
    return 'DOUBLE';
  if (kinds === SEEN.boolean) return 'BOOLEAN';
  if (kinds === SEEN.number || (kinds === 0 && kind === 'DECIMAL')) return numberType(shape);
  if (kinds === 0) return (kind && WHEN_EMPTY[kind]) ?? textType(shape);
  return kinds === SEEN.text ? textType(shape) : undefined;
}

/** DuckDB reads text as a wide DECIMAL slowly, so values that fit a narrow one go by way of that. */
export function narrowed(sql: string, { whole, scale }: Shape, type: string): string {
  const fits = type.startsWith(`DECIMAL(${MAX_DIGITS},`) && whole + scale <= QUICK_DIGITS;
  return fits ? fromText(sql, `DECIMAL(${QUICK_DIGITS},${scale})`) : sql;
}

/** Converts SQL for a value's text. */
export function fromText(sql: string, type: string): string {
  if (type === 'VARCHAR') return sql;
  return type === 'BLOB' ? `from_base64(${sql})` : `CAST(${sql} AS ${type})`;
}
