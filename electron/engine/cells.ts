import type { Cell } from '../../shared/cell.ts';
import type { SqlType } from '../../shared/types.ts';
import { type Exact, exactText } from '../../shared/values/exact.ts';
import { hexOf, valueText } from '../../shared/values/text.ts';
import { isNull, type Value } from '../../shared/values/value.ts';

function objectText(members: readonly (readonly [string, Value, SqlType])[]): string {
  return `{${members.map(([name, value, type]) => `${JSON.stringify(name)}:${jsonText(value, type)}`).join()}}`;
}

function jsonText(value: Value, type: SqlType): string {
  if (isNull(value)) return 'null';
  switch (type.kind) {
    case 'ARRAY':
      return `[${(value as Value[]).map((element) => jsonText(element, type.element)).join()}]`;
    case 'MAP':
      return objectText(
        [...(value as Map<Value, Value>)].map(([key, each]) => [valueText(key, type.key), each, type.value]),
      );
    case 'STRUCT':
      return objectText(type.fields.map((field, index) => [field.name, (value as Value[])[index], field.type]));
    default: {
      const cell = toCell(value, type)!;
      if (typeof cell === 'number' && !Number.isFinite(cell)) return `"${cell}"`;
      if (typeof cell !== 'object') return JSON.stringify(cell);
      return cell.kind === 'bytes' ? `"${Buffer.from(cell.hex, 'hex').toString('base64')}"` : cell.text;
    }
  }
}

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
      return { kind: 'json', text: jsonText(value, type) };
    default:
      return value as Cell;
  }
}
