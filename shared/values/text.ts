import { type Cell, cellText } from '../cell.ts';
import { hexOf } from '../hex.ts';
import { DAY_MS } from '../time.ts';
import type { SqlType } from '../types.ts';
import { type Exact, exactText } from './exact.ts';
import { isNull, type Value } from './value.ts';

function isoText(millis: number): string {
  const date = new Date(millis);
  return Number.isNaN(date.getTime()) ? String(millis) : date.toISOString().slice(0, -1);
}

function timeText(millis: number): string {
  return isoText(millis)
    .slice(11)
    .replace(/\.000$/, '');
}

/** As Java prints a double: `1.0`, `1.0E7`. */
function doubleText(value: number): string {
  if (!Number.isFinite(value)) return String(value);
  const size = Math.abs(value);
  const withPoint = (digits: string): string => (digits.includes('.') ? digits : `${digits}.0`);
  if (size === 0 || (size >= 1e-3 && size < 1e7)) return withPoint(Object.is(value, -0) ? '-0' : String(value));
  const [digits = '', exponent] = value.toExponential().split('e');
  return `${withPoint(digits)}E${Number(exponent)}`;
}

/** What `CAST(value AS STRING)` gives. */
export function valueText(value: Value, type: SqlType): string {
  if (isNull(value)) return 'null';
  switch (type.kind) {
    case 'INT':
    case 'BIGINT':
      return exactText(value as Exact);
    case 'DECIMAL':
      return exactText(value as Exact, type.digits?.scale);
    case 'DOUBLE':
      return doubleText(value as number);
    case 'TIMESTAMP':
      return isoText(value as number);
    case 'DATE':
      return isoText((value as number) * DAY_MS).replace(/T.*/, '');
    case 'TIME':
      return timeText(value as number);
    case 'BYTES':
      return `0x${hexOf(value as Uint8Array)}`;
    case 'ARRAY':
      return `[${(value as Value[]).map((element) => valueText(element, type.element)).join(', ')}]`;
    case 'MAP': {
      const entries = [...(value as Map<Value, Value>)];
      return `{${entries.map(([key, each]) => `${valueText(key, type.key)}=${valueText(each, type.value)}`).join(', ')}}`;
    }
    case 'STRUCT': {
      const present = type.fields.flatMap((field, index) => {
        const each = (value as Value[])[index];
        return isNull(each) ? [] : `${field.name}=${valueText(each, field.type)}`;
      });
      return `Struct{${present.join()}}`;
    }
    default:
      return cellText(value as NonNullable<Cell>);
  }
}
