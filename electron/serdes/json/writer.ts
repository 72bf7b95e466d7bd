import { type Cell, cellText } from '../../../shared/cell.ts';
import type { SqlType } from '../../../shared/types.ts';
import { valueText } from '../../../shared/values/text.ts';
import { isNull, type Value } from '../../../shared/values/value.ts';

/** On a topic, times are numbers as ksqlDB writes them. In a result they are ISO-8601 text. */
export type JsonStyle = 'topic' | 'result';

export type JsonMember = readonly [name: string, value: Value, type: SqlType];

/** A member that is missing, which only an undeclared field can be, is left out on a topic. */
export function objectText(members: readonly JsonMember[], style: JsonStyle): string {
  let text = '';
  for (const [name, value, type] of members) {
    if (value === undefined && style === 'topic' && type.kind === 'JSON') continue;
    text += `${text && ','}${JSON.stringify(name)}:${jsonText(value, type, style)}`;
  }
  return `{${text}}`;
}

function base64Text(bytes: Uint8Array): string {
  return `"${Buffer.from(bytes).toString('base64')}"`;
}

export function jsonText(value: Value, type: SqlType, style: JsonStyle): string {
  if (isNull(value)) return 'null';
  if (typeof value === 'string' || typeof value === 'boolean') return JSON.stringify(value);
  switch (type.kind) {
    case 'ARRAY':
      return `[${(value as Value[]).map((element) => jsonText(element, type.element, style)).join()}]`;
    case 'MAP':
      return objectText(
        [...(value as Map<Value, Value>)].map(([key, each]) => [valueText(key, type.key), each, type.value]),
        style,
      );
    case 'STRUCT':
      return objectText(
        type.fields.map((field, index) => [field.name, (value as Value[])[index], field.type]),
        style,
      );
    case 'BYTES':
      return base64Text(value as Uint8Array);
    case 'DOUBLE':
      return Number.isFinite(value) ? (style === 'topic' ? valueText(value, type) : String(value)) : `"${value}"`;
    case 'DATE':
    case 'TIME':
    case 'TIMESTAMP':
      return style === 'topic' ? String(value) : `"${valueText(value, type)}"`;
    case 'JSON': {
      const cell = value as NonNullable<Cell>;
      return typeof cell === 'object' && cell.kind === 'bytes'
        ? `{"$base64":${base64Text(Buffer.from(cell.hex, 'hex'))}}`
        : cellText(cell);
    }
    default:
      return valueText(value, type);
  }
}
