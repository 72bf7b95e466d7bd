import { enquote } from '../../shared/ksql/quoting.ts';

export function quoteName(name: string): string {
  return enquote(name, '"');
}

/** DuckDB takes a statement as a C string, which a NUL would cut short. */
export function quoteText(text: string): string {
  const parts = text.split('\0').map((part) => enquote(part, "'"));
  return parts.length === 1 ? parts.join() : `(${parts.join(' || chr(0) || ')})`;
}

export function quoteList(texts: readonly string[]): string {
  return `[${texts.map(quoteText).join(', ')}]`;
}

/** Of a file to read. DuckDB takes its path for a pattern. */
export function quotePath(path: string): string {
  return quoteText(path.replace(/[*?[]/g, '[$&]'));
}
