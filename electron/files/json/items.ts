import { LIMITS, limitError } from '../../../shared/limits.ts';
import { faultOf } from '../../serdes/json/scanner.ts';
import {
  CLOSE_ARRAY,
  CLOSE_OBJECT,
  COMMA,
  JsonSyntax,
  OPEN_ARRAY,
  OPEN_OBJECT,
  QUOTE,
} from '../../serdes/json/syntax.ts';
import { ABSENT, RecordBatch } from '../../sources/record-batch.ts';
import { LINE_FEED } from '../bytes/lines.ts';
import type { Content } from '../content.ts';
import { type Pass, positionIn, type Records } from '../records.ts';
import { isBlank } from './ndjson.ts';

const BACKSLASH = 0x5c;
const COLON = 0x3a;
const BYTE_ORDER_MARK = [0xef, 0xbb, 0xbf];

/** Finds where each item of the outer arrays ends, and each value outside them, without decoding any. */
class ItemSplitter {
  private readonly label: string;
  private readonly pass: Pass;
  private readonly json = new JsonSyntax();
  private line = 0;
  private items = 0;
  private inArray = false;
  /** Where the present item began, or -1 between items. */
  private itemLine = -1;
  /** Its bytes in earlier chunks. */
  private parts: Buffer[] = [];
  private partsSize = 0;
  private readonly open: number[] = [];
  private inString = false;
  private isEscaped = false;
  private lastToken = 0;

  constructor(label: string, pass: Pass) {
    this.label = label;
    this.pass = pass;
  }

  split(chunk: Buffer): RecordBatch[] {
    const batch = new RecordBatch(0, chunk, 0n);
    const batches = [batch];
    for (let start = this.itemLine < 0 ? this.nextStart(chunk, 0) : 0; start < chunk.length; ) {
      const end = this.findEnd(chunk, start);
      if (end < 0) {
        this.keep(chunk.subarray(start));
        break;
      }
      if (this.parts.length > 0) batches.unshift(this.joined(chunk.subarray(0, end)));
      else this.add(batch, start, end);
      start = this.nextStart(chunk, end);
    }
    return batches;
  }

  finish(): RecordBatch[] {
    const batches = this.parts.length > 0 ? [this.joined(Buffer.alloc(0))] : [];
    if (this.inArray) {
      const position = positionIn(this.label, 'line', this.line);
      const cause = 'The array is never closed, so the file may have been cut short.';
      this.pass.broken(this.items, { position, cause, bytes: Buffer.alloc(0) });
    }
    return batches;
  }

  private nextStart(chunk: Buffer, from: number): number {
    for (let at = from; at < chunk.length; at++) {
      const byte = chunk[at]!;
      if (byte === LINE_FEED) this.line++;
      else if (byte === (this.inArray ? CLOSE_ARRAY : OPEN_ARRAY)) this.inArray = !this.inArray;
      else if (byte !== COMMA && !isBlank(byte) && !BYTE_ORDER_MARK.includes(byte)) {
        this.itemLine = this.line;
        return at;
      }
    }
    return chunk.length;
  }

  /** -1 if the item goes on. A broken item ends where no JSON could go on, so that the next is still read. */
  private findEnd(chunk: Buffer, from: number): number {
    const { open } = this;
    for (let at = from; at < chunk.length; at++) {
      const byte = chunk[at]!;
      if (this.inString && byte !== LINE_FEED) {
        if (this.isEscaped) this.isEscaped = false;
        else if (byte === BACKSLASH) this.isEscaped = true;
        else if (byte === QUOTE) this.inString = false;
        continue;
      }
      const isBare = open.length === 0 && this.lastToken !== 0;
      if (isBare && (byte === COMMA || byte === CLOSE_ARRAY || byte === LINE_FEED)) return at;
      if (byte === LINE_FEED) {
        this.line++;
        this.inString = this.isEscaped = false;
      } else if (byte === QUOTE) this.inString = true;
      else if (byte === OPEN_OBJECT || byte === OPEN_ARRAY) {
        if (isBare || (open.at(-1) === OPEN_OBJECT && this.lastToken !== COLON)) return at;
        open.push(byte);
      } else if ((byte === CLOSE_OBJECT || byte === CLOSE_ARRAY) && open.pop() && open.length === 0) return at + 1;
      if (byte !== LINE_FEED && !isBlank(byte)) this.lastToken = byte;
    }
    return -1;
  }

  private keep(part: Buffer): void {
    this.parts.push(part);
    this.partsSize += part.length;
    if (this.partsSize > LIMITS.recordSize.max) {
      throw limitError('recordSize', `The value at line ${this.itemLine + 1} of ${this.label}`, {
        hint: 'Save its records as an array of their own, or one to a line.',
      });
    }
  }

  private joined(last: Buffer): RecordBatch {
    const batch = new RecordBatch(0, Buffer.concat([...this.parts, last]), 0n, 1);
    this.parts = [];
    this.partsSize = 0;
    this.add(batch, 0, batch.bytes.length);
    return batch;
  }

  private add(batch: RecordBatch, start: number, end: number): void {
    const { json } = this;
    json.open(batch.bytes, end);
    const valueEnd = json.skipValue(start, 0);
    const cause = faultOf(json, start, valueEnd);
    if (cause === undefined) batch.add(this.items, ABSENT, 0, ABSENT, start, valueEnd - start);
    else {
      const position = positionIn(this.label, 'line', this.itemLine);
      this.pass.broken(this.items, { position, cause, bytes: batch.bytes.subarray(start, end) });
    }
    this.items++;
    this.itemLine = -1;
    this.open.length = this.lastToken = 0;
    this.inString = this.isEscaped = false;
  }
}

/** The items of a JSON array, or of several, or indented values one after another. Their bytes stay as they are. */
export function itemRecords({ input, chunks }: Content): Records {
  return {
    unit: 'item',
    async *batches(pass) {
      const splitter = new ItemSplitter(input.label, pass);
      for await (const chunk of chunks(pass.signal, pass.progress)) yield* splitter.split(chunk);
      yield* splitter.finish();
    },
  };
}
