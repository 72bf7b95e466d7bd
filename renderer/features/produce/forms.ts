import type { Payload, RecordDetail } from '../../../shared/browse.ts';
import { cellText } from '../../../shared/cell.ts';
import type { DecoderChoice, Decoders, Side } from '../../../shared/decoding.ts';
import { RiffleError } from '../../../shared/errors.ts';
import { hexOf } from '../../../shared/hex.ts';
import { jsonEntries } from '../../../shared/json-entries.ts';
import {
  type Encoding,
  type HeaderDraft,
  type Origin,
  type PayloadDraft,
  SIDES,
  type TopicPlace,
} from '../../../shared/produce.ts';
import { parseIsoTime } from '../../../shared/time.ts';
import { parseTime } from '../../lib/format.ts';
import { indentJson } from './indent-json.ts';

/** A text area with more than this would freeze the window. */
export const EDITABLE_BYTES = 2 * 1024 * 1024;

/** The pause in typing after which main is asked. */
export const TYPING = { afterMs: 200 };

export type Format =
  | Encoding
  | { readonly kind: 'null' }
  | { readonly kind: 'bytes'; readonly name: string; readonly bytes: Uint8Array }
  /** The schema and the framing of the record that is edited. */
  | {
      readonly kind: 'own';
      readonly name: string;
      readonly draft: Omit<Extract<PayloadDraft, { kind: 'edited' }>, 'text'>;
    };

export interface PayloadForm {
  readonly format: Format;
  readonly text: string;
}

/** A key or value as the form first showed it. While the form still says that, the bytes are sent. */
export interface Original extends PayloadForm {
  readonly bytes: Uint8Array | null;
}

/** A side holds no schema ids if it is read as something that has none. Of one `record`, its own reading counts. */
export function originOf(place: TopicPlace, decoders: Decoders | undefined, record?: RecordDetail): Origin {
  const plain = SIDES.filter((side) =>
    record
      ? record[side].schemaId === undefined && !record[side].fault
      : !['auto', 'registry', 'file'].includes(decoders?.[side].kind ?? 'auto'),
  );
  return { connectionId: place.connectionId, topic: place.topic, plain };
}

export function asTextOrHex(bytes: Uint8Array): { kind: 'text' | 'hex'; text: string } {
  const text = new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes);
  // Control characters and replaced bytes cannot be seen, and so not edited, in a text area.
  if (!/[^\P{Cc}\t\r\n]|\uFFFD/u.test(text)) return { kind: 'text', text };
  return { kind: 'hex', text: hexOf(bytes, ' ') };
}

function jsonOf({ cell }: Payload): string {
  return indentJson(typeof cell === 'object' && cell !== null ? cellText(cell) : JSON.stringify(cell));
}

const SCHEMA_NAMES = { avro: 'Avro', protobuf: 'Protobuf', 'json-schema': 'JSON Schema' };

function formOf(record: RecordDetail, side: Side, decoder: DecoderChoice | undefined): PayloadForm {
  const payload = record[side];
  const { bytes, cell, format, schemaId, fault } = payload;
  if (!bytes) return { format: { kind: 'null' }, text: '' };
  if (bytes.length > EDITABLE_BYTES) return { format: { kind: 'bytes', name: 'The original', bytes }, text: '' };
  const file = decoder?.kind === 'file' ? decoder : undefined;
  const raw = asTextOrHex(bytes);
  if (fault || format === 'text' || format === 'bytes' || format === 'null' || cell === undefined) {
    return { format: { kind: raw.kind }, text: raw.text };
  }
  const written = new TextDecoder().decode(bytes);
  switch (format) {
    case 'json':
      return { format: { kind: 'json' }, text: written };
    case 'json-in-string':
      return { format: { kind: 'jsonInString' }, text: jsonOf(payload) };
    case 'connect': {
      const schema = jsonEntries(indentJson(written, '')).find(([name]) => name === 'schema')?.[1];
      return { format: { kind: 'connect', schema: schema ? cellText(schema) : '' }, text: jsonOf(payload) };
    }
    case 'avro':
    case 'protobuf':
    case 'json-schema': {
      const name = `${SCHEMA_NAMES[format]}, its own schema${typeof schemaId === 'number' ? ` (id ${schemaId})` : ''}`;
      const draft = { kind: 'edited', bytes, headers: record.headers, file, bare: schemaId === undefined } as const;
      return { format: { kind: 'own', name, draft }, text: jsonOf(payload) };
    }
    default:
      return {
        format: { kind: format === 'uuid' && bytes.length === 16 ? 'uuidBytes' : format },
        text: cell === null ? '' : cellText(cell),
      };
  }
}

export function originalOf(record: RecordDetail, side: Side, decoder: DecoderChoice | undefined): Original {
  return { ...formOf(record, side, decoder), bytes: record[side].bytes };
}

export function isUntouched(form: PayloadForm, original: Original | undefined): boolean {
  return form.format === original?.format && form.text === original.text;
}

/** Whoever leaves a new record's key blank means that it has none. */
export function isNullWhenBlank(side: Side, original: Original | undefined): boolean {
  return side === 'key' && !original;
}

export function payloadDraft(side: Side, form: PayloadForm, original: Original | undefined): PayloadDraft {
  const { format, text } = form;
  if (original && isUntouched(form, original)) return { kind: 'bytes', bytes: original.bytes };
  if (format.kind === 'null') return { kind: 'bytes', bytes: null };
  if (format.kind === 'bytes') return { kind: 'bytes', bytes: format.bytes };
  if (text === '' && isNullWhenBlank(side, original)) return { kind: 'bytes', bytes: null };
  return format.kind === 'own' ? { ...format.draft, text } : { kind: 'typed', text, encoding: format };
}

export function headerDrafts({ headers }: RecordDetail): HeaderDraft[] {
  return headers.map(([name, value]) => {
    const { kind, text } = value ? asTextOrHex(value) : ({ kind: 'null', text: '' } as const);
    return { name, format: kind, text };
  });
}

export function parsePartition(typed: string): number | undefined {
  const text = typed.trim();
  if (/^\d{1,9}$/.test(text)) return Number(text);
  if (text === '') return undefined;
  throw new RiffleError('INVALID_RECORD', `Partition: "${text}" is not a partition's number.`, {
    hint: 'Leave it empty to let the key choose.',
  });
}

/** A time without an offset is in the window's zone, as those that it shows are. */
export function parseTimestamp(typed: string): number | undefined {
  const text = typed.trim();
  if (text === '') return undefined;
  // As milliseconds these are in January 1970, and retention would delete the record at once.
  if (/^[1-9]\d{9}$/.test(text)) {
    throw new RiffleError('INVALID_RECORD', `Timestamp: ${text} looks like seconds, and Kafka counts milliseconds.`, {
      hint: `Write ${text}000, or a date and time.`,
    });
  }
  if (/^\d{1,15}$/.test(text)) return Number(text);
  const universal = parseIsoTime(text);
  const isLocal = universal !== undefined && /^[\d-]+([T ][\d:.,]+)?$/i.test(text);
  const time = isLocal ? parseTime(new Date(universal).toISOString().slice(0, -1)) : universal;
  if (time !== undefined && time >= 0) return time;
  throw new RiffleError('INVALID_RECORD', `Timestamp: "${text}" is not a time from 1970 on.`, {
    hint: 'Write it as 2024-03-01 14:05:09.120, or as milliseconds since 1970.',
  });
}
