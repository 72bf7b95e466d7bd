/**
 * What makes a spreadsheet evaluate a cell, with the full-width signs that Excel converts. Text that already looks
 * guarded is guarded again, so that taking one `'` off is always right.
 */
const FORMULA_START = /^'*(?:[\t\r]|\s*[=+\-@＝＋－＠])/;
const NEGATIVE_NUMBER = /^-(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;
/** Excel's formulas take no longer text. */
const FIT_FOR_LITERAL = /^[^"\p{Cc}]{1,255}$/u;
const LITERAL = /^="([^"]*)"$/;

function needsGuard(text: string): boolean {
  return FORMULA_START.test(text) && !NEGATIVE_NUMBER.test(text);
}

export function guarded(text: string): string {
  return needsGuard(text) ? `'${text}` : text;
}

/** `="007"`, the only spelling in a CSV that Excel leaves as text. */
export function asLiteral(text: string): string {
  return FIT_FOR_LITERAL.test(text) ? `="${text}"` : guarded(text);
}

/** The text that `guarded` or `asLiteral` was given. */
export function unguarded(text: string): string {
  if (text[0] === '=') return LITERAL.exec(text)?.[1] ?? text;
  return text[0] === "'" && needsGuard(text.slice(1)) ? text.slice(1) : text;
}
