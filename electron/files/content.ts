import { RiffleError } from '../../shared/errors.ts';
import type { FileFormat } from '../../shared/file-choices.ts';
import type { FileSource } from '../../shared/files.ts';
import type { Input } from './bytes/input.ts';
import { headOf } from './bytes/lines.ts';
import { asUtf8, encodingNamed, gunzipped } from './bytes/unpack.ts';

/** What an input holds, unpacked, and as UTF-8 if it is text. */
export interface Content {
  readonly input: Input;
  readonly format: FileFormat;
  readonly gzipped: boolean;
  readonly encoding?: string;
  /** Its JSON values are not laid out one to a line. */
  readonly spansLines: boolean;
  /** `onProgress` is told how much of the input has been taken, where its size is known. */
  chunks(signal: AbortSignal, onProgress?: (fraction: number) => void): AsyncIterable<Buffer>;
}

export const HEAD_BYTES = 64 * 1024;
const SIGNATURE_BYTES = 4;
const UNREAD_EXTENSIONS = ['xlsx', 'xls', 'ods', 'zip', 'zst'];
const JSON_EXTENSIONS = ['json', 'jsonl', 'ndjson'];

/** `TextDecoder` drops a mark, but does not choose its encoding by one. */
const BYTE_ORDER_MARKS = [
  ['\xef\xbb\xbf', 'utf-8'],
  ['\xff\xfe', 'utf-16le'],
  ['\xfe\xff', 'utf-16be'],
] as const;

/** Lines above the first object or array are reported if they are broken, and say nothing of the JSON's layout. */
const PREAMBLE = /^(?:[^\s[{][^\n]*\n\s*)*/;
const SPANS_LINES = /^(?:\[\s*(?:[{\n\]]|$)|\{[^\S\n]*\n\s*"|[^\n]*\}\r+\{)/;
const LONE_ARRAY = /^\[(?!.*\][^\S\n]*\n\s*\S)/;
const CHANGES = /^[[\s]*\{\s*(?:"(?:insert|delete)"\s*:\s*\{|"sequence_number"\s*:\s*0\s*,\s*"(?:snapshot|json_data)")/;
/** Delimited lines, none of which opens as JSON does. */
const TABLE = /^(?![[{]|[\s\S]*\n *[[{])[^,;\t|]*[,;\t|]/;

/** A pipe may have no more to give for now, so this asks for little. */
function showsFormat(head: Buffer): boolean {
  return head.length >= HEAD_BYTES || /\}\s*\n|\n.*\n.*\n/s.test(head.toString('latin1'));
}

function formatOf(extension: string, head: string): FileFormat {
  if (extension === 'csv' || extension === 'tsv') return extension;
  const json = head.replace(PREAMBLE, '');
  if (CHANGES.test(json)) return 'changes';
  if (SPANS_LINES.test(json) || (extension === 'json' && LONE_ARRAY.test(json))) return 'json';
  return !JSON_EXTENSIONS.includes(extension) && TABLE.test(head) ? 'csv' : 'ndjson';
}

async function* measured(
  input: Input,
  signal: AbortSignal,
  onProgress?: (fraction: number) => void,
): AsyncGenerator<Buffer> {
  let position = 0;
  for await (const chunk of input.chunks(signal)) {
    position += chunk.length;
    if (input.size) onProgress?.(position / input.size);
    yield chunk;
  }
}

async function signatureOf(chunks: AsyncIterable<Buffer>): Promise<string> {
  return (await headOf(chunks, ({ length }) => length >= SIGNATURE_BYTES)).toString('latin1', 0, SIGNATURE_BYTES);
}

export async function openContent(
  file: Pick<FileSource, 'format' | 'encoding'>,
  input: Input,
  signal: AbortSignal,
): Promise<Content> {
  const { label } = input;
  const gzipped = (await signatureOf(input.chunks(signal))).startsWith('\x1f\x8b');
  const unpacked: Content['chunks'] = (...args) =>
    gzipped ? gunzipped(measured(input, ...args), label) : measured(input, ...args);

  const signature = await signatureOf(unpacked(signal));
  const extension = /\.(\w+)$/.exec(label.toLowerCase().replace(/\.gz$/, ''))?.[1] ?? '';
  if (!file.format && UNREAD_EXTENSIONS.includes(extension)) {
    throw new RiffleError('UNSUPPORTED', `${label} is a workbook or an archive, which Riffle does not read.`, {
      hint: 'Save the sheet as CSV, or unpack the archive.',
    });
  }
  if (
    file.format ? file.format === 'parquet' : extension === 'parquet' || (signature === 'PAR1' && extension !== 'csv')
  ) {
    return { input, format: 'parquet', gzipped, spansLines: false, chunks: unpacked };
  }

  const marked = BYTE_ORDER_MARKS.find(([mark]) => signature.startsWith(mark))?.[1];
  const encoding = marked ?? encodingNamed(file.encoding ?? 'utf-8');
  const chunks: Content['chunks'] = (...args) =>
    encoding === 'utf-8' ? unpacked(...args) : asUtf8(unpacked(...args), encoding, label);
  const head = (await headOf(chunks(signal), showsFormat)).toString('utf8', 0, HEAD_BYTES).trimStart();
  const format = file.format ?? formatOf(extension, head);
  const spansLines = format === 'json' || (format === 'changes' && SPANS_LINES.test(head.replace(PREAMBLE, '')));
  return { input, format, gzipped, encoding, spansLines, chunks };
}
