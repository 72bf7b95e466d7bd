import type { FunctionDeclaration, Summary } from '../../../shared/ksql/check/functions.ts';
import { excerpt } from '../../../shared/values/cast.ts';
import { type Exact, fromBigInt } from '../../../shared/values/exact.ts';
import { ValueError } from '../../../shared/values/value.ts';
import { scalar } from './declare.ts';
import { checkingLiterals } from './literals.ts';
import { onDemand } from './on-demand.ts';

const crypto = onDemand(() => import('node:crypto'));

/** Over the same memory. */
export function bufferOf(bytes: Uint8Array): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
}

const ENCODINGS = ['hex', 'utf8', 'ascii', 'base64'] as const;
type Encoding = (typeof ENCODINGS)[number];

function encodingOf(name: string): Encoding {
  const encoding = ENCODINGS.find((each) => each === name.toLowerCase());
  if (encoding) return encoding;
  throw new ValueError(`"${excerpt(name)}" is not one of the encodings ${ENCODINGS.join(', ')}`);
}

function toBytes(text: string, encoding: Encoding): Buffer {
  const bytes = Buffer.from(encoding === 'ascii' ? text.replace(/\P{ASCII}/gu, '?') : text, encoding);
  if (encoding !== 'hex' || (text.length % 2 === 0 && /^[\da-f]*$/i.test(text))) return bytes;
  throw new ValueError(`"${excerpt(text)}" is not pairs of hexadecimal digits`);
}

function toText(bytes: Buffer, encoding: Encoding): string {
  return encoding === 'ascii' ? bytes.toString('latin1').replace(/\P{ASCII}/gu, '\ufffd') : bytes.toString(encoding);
}

/** Unlike ENCODE, it writes hexadecimal in capitals, and base64 in MIME's lines of 76 characters. */
function fromBytes(bytes: Uint8Array, name: string): string {
  const encoding = encodingOf(name);
  const text = toText(bufferOf(bytes), encoding);
  return encoding === 'hex' ? text.toUpperCase() : encoding === 'base64' ? text.replace(/.{76}(?=.)/g, '$&\r\n') : text;
}

/** Takes 0xAB and X'AB' too. */
function bareHex(text: string): string {
  if (text.startsWith('0x')) return (text.length % 2 === 0 ? '' : '0') + text.slice(2);
  return /^x'(.*)'$/i.exec(text)?.[1] ?? text;
}

function encode(text: string, fromName: string, toName: string): string {
  const [from, to] = [encodingOf(fromName), encodingOf(toName)];
  if (from === to) throw new ValueError(`ENCODE needs two different encodings, and was given ${from} twice`);
  return toText(toBytes(from === 'hex' ? bareHex(text) : text, from), to);
}

function isLittleEndian(order: string): boolean {
  if (/^(BIG|LITTLE)_ENDIAN$/i.test(order)) return /^L/i.test(order);
  throw new ValueError(`"${excerpt(order)}" is not a byte order. Use BIG_ENDIAN or LITTLE_ENDIAN`);
}

function numberReader(
  type: string,
  size: number,
  example: Summary['example'],
  read: (view: DataView, littleEndian: boolean) => Exact,
): FunctionDeclaration {
  const run = (bytes: Uint8Array, order = 'BIG_ENDIAN'): Exact => {
    if (bytes.length !== size) throw new ValueError(`${type}_FROM_BYTES needs ${size} bytes, not ${bytes.length}`);
    return read(new DataView(bytes.buffer, bytes.byteOffset, size), isLittleEndian(order));
  };
  const description = `Reads ${size} bytes as one ${type}, in the order 'BIG_ENDIAN' unless it is 'LITTLE_ENDIAN'.`;
  return scalar(`${type}_FROM_BYTES`, description, example, {
    [`(bytes BYTES, order? STRING) ${type}`]: checkingLiterals({ 1: isLittleEndian }, run),
  });
}

function uuidOf(bytes: Uint8Array): string | null {
  if (bytes.length !== 16) return null;
  return toText(bufferOf(bytes), 'hex').replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
}

export const BYTES_FUNCTIONS: readonly FunctionDeclaration[] = [
  scalar(
    'TO_BYTES',
    "Reads text in 'hex', 'utf8', 'ascii' or 'base64' as bytes.",
    ["TO_BYTES('Hi', 'utf8')", '0x4869'],
    {
      '(text STRING, encoding STRING) BYTES': checkingLiterals({ 1: encodingOf }, (text: string, name: string) =>
        toBytes(text, encodingOf(name)),
      ),
    },
  ),
  scalar(
    'FROM_BYTES',
    "Writes bytes as text in 'hex', 'utf8', 'ascii' or 'base64'.",
    ["FROM_BYTES(TO_BYTES('4869', 'hex'), 'utf8')", 'Hi'],
    { '(bytes BYTES, encoding STRING) STRING': checkingLiterals({ 1: encodingOf }, fromBytes) },
  ),
  scalar(
    'ENCODE',
    "Turns text from one of 'hex', 'utf8', 'ascii' and 'base64' into another.",
    ["ENCODE('Hi', 'utf8', 'base64')", 'SGk='],
    { '(text STRING, from STRING, to STRING) STRING': checkingLiterals({ 1: encodingOf, 2: encodingOf }, encode) },
  ),
  numberReader('INT', 4, ["INT_FROM_BYTES(TO_BYTES('00000100', 'hex'))", '256'], (view, little) =>
    view.getInt32(0, little),
  ),
  numberReader('BIGINT', 8, ["BIGINT_FROM_BYTES(TO_BYTES('0000000100000000', 'hex'))", '4294967296'], (view, little) =>
    fromBigInt(view.getBigInt64(0, little)),
  ),
  numberReader('DOUBLE', 8, ["DOUBLE_FROM_BYTES(TO_BYTES('3ff8000000000000', 'hex'))", '1.5'], (view, little) =>
    view.getFloat64(0, little),
  ),
  scalar(
    'MD5',
    'Gives the MD5 hash of a text, in hexadecimal.',
    ["MD5('abc')", '900150983cd24fb0d6963f7d28e17f72'],
    { '(text STRING) STRING': (text: string) => crypto.get().hash('md5', text) },
    crypto.load,
  ),
  scalar(
    'UUID',
    'Makes a random UUID, or writes 16 bytes as one.',
    ['LEN(UUID())', '36'],
    { '() STRING': () => crypto.get().randomUUID(), '(bytes BYTES) STRING': uuidOf },
    crypto.load,
  ),
];
