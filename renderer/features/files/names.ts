import { isUrl } from '../../../shared/file-choices.ts';
import { percentDecoded } from '../../../shared/url-credentials.ts';
import { freeName } from '../../../shared/wording.ts';

/** The last part of a path, or of a URL's. */
export function baseName(path: string): string {
  const plain = isUrl(path) ? percentDecoded(URL.parse(path)?.pathname ?? '') : path;
  return plain.split(/[\\/]/).findLast(Boolean) ?? '';
}

/** `Grades 2026.csv.gz` gives `Grades_2026`, which a query can name without quotes. */
export function nameForPath(path: string, taken: readonly string[]): string {
  const words = baseName(path)
    .normalize()
    .replace(/(?<=.)(\.[a-z]+)?(\.gz)?$/i, '')
    .match(/[\p{L}\p{M}\p{N}]+/gu);
  return freeName(words?.join('_') ?? 'data', taken);
}
