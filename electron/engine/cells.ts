import type { Cell } from '../../shared/cell.ts';
import { hexOf } from '../../shared/hex.ts';
import type { SqlType } from '../../shared/types.ts';
import { type Exact, exactText } from '../../shared/values/exact.ts';
import { valueText } from '../../shared/values/text.ts';
import { isNull, type Value } from '../../shared/values/value.ts';
import { jsonText } from '../serdes/json/writer.ts';

/** A value as it leaves the engine. */
export function toCell(value: Value, type: SqlType): Cell {
  if (isNull(value)) return value;
  switch (type.kind) {
    case 'INT':
    case 'BIGINT':
    case 'DECIMAL': {
      const scale = type.kind === 'DECIMAL' ? type.digits?.scale : undefined;
      return typeof value === 'number' && !scale ? value : { kind: 'number', text: exactText(value as Exact, scale) };
    }
    case 'DATE':
    case 'TIME':
    case 'TIMESTAMP':
      return valueText(value, type);
    case 'BYTES':
      return { kind: 'bytes', hex: hexOf(value as Uint8Array) };
    case 'ARRAY':
    case 'MAP':
    case 'STRUCT':
      return { kind: 'json', text: jsonText(value, type, 'result') };
    default:
      return value as Cell;
  }
}
