import { isWord } from './lexer.ts';
import { RESERVED_WORDS } from './words.ts';

const RESERVED = new Set<string>(RESERVED_WORDS);

export function isBareName(name: string): boolean {
  return isWord(name) && !RESERVED.has(name.toUpperCase());
}

/** The text between two of the mark, which is doubled wherever the text holds it. */
export function enquote(text: string, mark: string): string {
  return mark + text.replaceAll(mark, mark + mark) + mark;
}

export function backquote(name: string): string {
  return enquote(name, '`');
}

/** The name as it can be typed anywhere in a query, with backquotes only where it needs them. */
export function quoteIdentifier(name: string): string {
  // After `t.` a leading digit would start a number, and `array[1]` would make an array.
  return isBareName(name) && !/^(\d|array$)/i.test(name) ? name : backquote(name);
}

/** A declared name, which keeps a lower-case letter only inside backquotes. */
export function quoteCanonical(name: string): string {
  return name === name.toUpperCase() ? quoteIdentifier(name) : backquote(name);
}
