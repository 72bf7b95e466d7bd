import type { SqlType } from '../../shared/types.ts';
import { valueText } from '../../shared/values/text.ts';
import { isNull, type Value } from '../../shared/values/value.ts';
import { Undecodable } from './undecodable.ts';

/** The fields of one record, by RFC 4180. */
export function splitDelimited(record: string, delimiter: string): string[] {
  const text = record.replace(/\r?\n$/, '');
  if (!text.includes('"')) return text.split(delimiter);
  const fields: string[] = [];
  for (let start = 0; start <= text.length; ) {
    let end = start;
    if (text[start] === '"') {
      do end = text.indexOf('"', end + 1) + 1;
      while (end > 0 && text[end] === '"');
      if (end === 0 || (end < text.length && text[end] !== delimiter))
        throw new Undecodable('A quoted field is not closed properly.');
      fields.push(text.slice(start + 1, end - 1).replaceAll('""', '"'));
    } else {
      end = text.indexOf(delimiter, start) >>> 0;
      fields.push(text.slice(start, end));
    }
    start = end + 1;
  }
  return fields;
}

function fieldText(value: NonNullable<Value>, type: SqlType): string {
  if (type.kind === 'BYTES') return Buffer.from(value as Uint8Array).toString('base64');
  return type.kind === 'TIMESTAMP' || type.kind === 'DATE' || type.kind === 'TIME'
    ? String(value)
    : valueText(value, type);
}

/** Quotes just what ksqlDB does, so that the bytes of a key, and with them its partition, are the same. */
export function joinDelimited(values: readonly Value[], types: readonly SqlType[], delimiter: string): string {
  const fields = values.map((value, index) => {
    if (isNull(value)) return '';
    const text = fieldText(value, types[index]!);
    const startsOddly = index === 0 ? !/^[0-9A-Za-z]/.test(text) : text !== '' && text.charAt(0) <= '#';
    const needsQuotes = startsOddly || /["\r\n]|\s$/.test(text) || text.includes(delimiter);
    return needsQuotes ? `"${text.replaceAll('"', '""')}"` : text;
  });
  return fields.join(delimiter);
}
