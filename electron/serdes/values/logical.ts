import type { JsonOutput, ViewedBytes } from '../json/output.ts';
import type { JsonValue } from '../json/tree.ts';
import { Undecodable } from '../undecodable.ts';
import { fitBase64, fitText } from './fit.ts';
import { OUTLINES, type Outline } from './outline.ts';

/** What a stored integer means, such as a date. */
export interface IntegerMeaning extends Outline {
  readonly base: 'integer';
  print(value: number | bigint, output: JsonOutput): void;
  /** Gives the number that stands for the value. The format checks its range. */
  parse(value: JsonValue, path: string): JsonValue;
}

/** What stored bytes mean, such as a decimal. */
export interface BytesMeaning extends Outline {
  readonly base: 'bytes';
  print(source: ViewedBytes, start: number, end: number, output: JsonOutput): void;
  /** `size` is given where the format fixes it, and the format checks it. */
  parse(value: JsonValue, path: string, size?: number): Buffer;
}

export type Meaning = IntegerMeaning | BytesMeaning;

export const PLAIN_BYTES: BytesMeaning = {
  ...OUTLINES.bytes,
  base: 'bytes',
  print: ({ bytes }, start, end, output) => output.base64(bytes, start, end),
  parse: fitBase64,
};

/** One string that is not UTF-8 neither changes nor hides the rest of its record. */
export function printText(source: ViewedBytes, start: number, end: number, output: JsonOutput): void {
  if (output.string(source, start, end)) return;
  output.ascii('{"$base64":');
  output.base64(source.bytes, start, end);
  output.ascii('}');
}

export const TEXT: BytesMeaning = { ...OUTLINES.string, base: 'bytes', print: printText, parse: fitText };

/** A map's key and its colon. */
export function printKey(source: ViewedBytes, start: number, end: number, output: JsonOutput): void {
  if (!output.string(source, start, end)) throw new Undecodable('A key of a map is not valid UTF-8.');
  output.byte(0x3a);
}
