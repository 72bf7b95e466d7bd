const TOKEN = /"(?:\\.|[^"])*"?|[{}[\],:]|[^\s"{}[\],:]+/gs;
const QUOTE = /(?<!\\)"/g;

/**
 * Splits a piece of JSON wherever a writer may put white space, and drops that space. It takes a member's name to tell
 * JSON from prose, and whether the piece begins within a string.
 */
export function splitAtJsonGaps(text: string): string[] {
  const nameEnd = text.search(/(?<!\\)":/);
  if (nameEnd < 0) return [text];
  const quotes = text.slice(0, nameEnd).match(QUOTE) ?? [];
  const opening = quotes.length % 2 === 0 ? '"' : '';
  const [first = '', ...rest] = (opening + text).match(TOKEN) ?? [];
  return [first.slice(opening.length), ...rest];
}
