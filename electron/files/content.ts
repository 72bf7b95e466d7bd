import { RiffleError } from '../../shared/errors.ts';
import type { FileFormat } from '../../shared/file-choices.ts';
import type { FileSource } from '../../shared/files.ts';
import type { Input } from './bytes/input.ts';
import { headOf } from './bytes/lines.ts';
import { asUtf8, encodingNamed, gunzipped } from './bytes/unpack.ts';
import { howToSet } from './settings.ts';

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

const BYTE_ORDER_MARKS = [
  ['\xef\xbb\xbf', 'utf-8'],
  ['\xff\xfe', 'utf-16le'],
  ['\xfe\xff', 'utf-16be'],
] as const;

const UNREAD_FORMATS = [
  ['PK\x03\x04', 'a zip archive or a workbook', 'Unpack it, or save the sheet as CSV.'],
  ['\xd0\xcf\x11\xe0', 'an Excel workbook', 'Save the sheet as CSV.'],
  ['\x28\xb5\x2f\xfd', 'a Zstandard archive', 'Unpack it first, with zstd.'],
] as const;

/** A comment or a Markdown fence above JSON is reported as a broken line, and says nothing of the format. */
const PREAMBLE = /^\s*(?:(?:\/\/|#|```).*\r?\n\s*)*/;
const SPANS_LINES = /^(?:\[\s*(?:[{\n\]]|$)|\{\s*\n\s*"|[^\n]*\}\r+\{)/;
const LONE_ARRAY = /^\[(?!.*\]\s*\n\s*\S)/;
const CHANGES = /^[[\s]*\{\s*(?:"(?:insert|delete)"\s*:\s*\{|"sequence_number"\s*:\s*0\s*,\s*"(?:snapshot|json_data)")/;
/** Delimited lines, none of which opens as JSON does. */
const TABLE = /^(?![[{]|[\s\S]*\n *[[{])[^,;\t|]*[,;\t|]/;

/** A pipe may have no more to give for now, so this asks for little. */
function showsFormat(head: Buffer): boolean {
  return head.length >= HEAD_BYTES || /\}\s*\n|\n.*\n.*\n/s.test(head.toString('latin1'));
}

function formatOf(extension: string | undefined, head: string): FileFormat {
  if (extension === 'csv' || extension === 'tsv') return extension;
  if (CHANGES.test(head)) return 'changes';
  if (SPANS_LINES.test(head) || (extension === 'json' && LONE_ARRAY.test(head))) return 'json';
  return TABLE.test(head) ? 'csv' : 'ndjson';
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
  const extension = /\.(\w+)$/.exec(label.toLowerCase().replace(/\.gz$/, ''))?.[1];
  if (
    file.format ? file.format === 'parquet' : extension === 'parquet' || (signature === 'PAR1' && extension !== 'csv')
  ) {
    return { input, format: 'parquet', gzipped, spansLines: false, chunks: unpacked };
  }
  for (const [start, kind, hint] of UNREAD_FORMATS) {
    if (signature === start) throw new RiffleError('UNSUPPORTED', `${label} is ${kind}.`, { hint });
  }

  const marked = BYTE_ORDER_MARKS.find(([mark]) => signature.startsWith(mark))?.[1];
  const encoding = marked ?? encodingNamed(file.encoding ?? 'utf-8');
  if (encoding === 'utf-8' && signature.includes('\0')) {
    throw new RiffleError('FILE', `${label} is not UTF-8 text. It may be UTF-16 with no byte order mark.`, {
      hint: howToSet('encoding', signature.startsWith('\0') ? 'UTF-16BE' : 'UTF-16LE'),
    });
  }
  const chunks: Content['chunks'] = (...args) =>
    encoding === 'utf-8' ? unpacked(...args) : asUtf8(unpacked(...args), encoding, label);
  const head = (await headOf(chunks(signal), showsFormat)).toString('utf8', 0, HEAD_BYTES).replace(PREAMBLE, '');
  const format = file.format ?? formatOf(extension, head);
  const spansLines = format === 'json' || (format === 'changes' && SPANS_LINES.test(head));
  return { input, format, gzipped, encoding, spansLines, chunks };
}
