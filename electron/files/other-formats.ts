import { RiffleError } from '../../shared/errors.ts';

const HEAD_BYTES = 64 * 1024;

/** Each pattern is tried on the start of the file, read as Latin-1. */
const OTHER_FORMATS: readonly (readonly [pattern: RegExp, format: string, remedy: string])[] = [
  [/^.\x8b/, 'a gzip archive', 'Pipe it in: gzip -dc FILE | riffle query --file NAME=- …'],
  [/^(\xff\xfe|\xfe\xff|(\0?[^\0]\0){3})/, 'UTF-16 text', 'Save it as UTF-8.'],
  [/^[^\n]*\}\r\{/, 'text whose lines end in CR alone', 'Save it with LF or CRLF line endings.'],
  [/^\[\s*[{\n]/, 'a JSON array', "Convert it: jq -c '.[]' FILE"],
  [/^\{\s*\n\s*"[^\n]*\n/, 'pretty-printed JSON', 'Convert it: jq -c . FILE'],
  [/^(?![[{]|[\s\S]*\n *[[{])[^,;\t]*[,;\t].*\r?\n./, 'CSV or TSV', 'Convert it to one JSON object per line.'],
];

/** One message for a file in another format, in place of one for each of its lines. */
export function rejectOtherFormats(label: string, start: Buffer): void {
  const head = start.toString('latin1', 0, HEAD_BYTES).replace(/^(\xef\xbb\xbf)?\s*/, '');
  for (const [pattern, format, remedy] of OTHER_FORMATS) {
    if (pattern.test(head)) {
      const message = `${label} looks like ${format}, and Riffle reads NDJSON: one JSON value per line, in UTF-8.`;
      throw new RiffleError('UNSUPPORTED', message, { hint: remedy });
    }
  }
}
