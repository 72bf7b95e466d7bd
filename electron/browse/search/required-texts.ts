const ESCAPE = String.raw`\\(?:[pPx]\{[^}]*\}|x..|u....|[pPc].|\d+|.)`;
const CLASS = String.raw`\[\^?\]?(?:\[:\^?\w+:\]|\\.|[^\]])*\]`;
const FLAGS = String.raw`\(\?[a-zA-Z-]*\)`;
const TOKEN = new RegExp(String.raw`${ESCAPE}|${CLASS}|${FLAGS}|\{\d+(?:,\d*)?\}|.`, 'gsu');
const ONLY_FLAGS = new RegExp(`^${FLAGS}$`);
const LITERAL = /^(?:[^\\.^$|?*+()[\]{}]|\\[!-/:-@[-`{-~ ])$/u;
const MAY_BE_NONE = /^[?*{]/;

/**
 * For each alternative of a valid regular expression, texts that all its matches hold. It errs towards fewer: what
 * lies in a group or a class is left out.
 */
export function requiredTexts(pattern: string): string[][] {
  if (pattern.includes('\\Q')) return [[]];
  const alternatives: string[][] = [[]];
  let run: string[] = [];
  let depth = 0;
  for (const token of [...(pattern.match(TOKEN) ?? []), '$']) {
    if (ONLY_FLAGS.test(token)) continue;
    if (depth === 0 && LITERAL.test(token)) {
      run.push(token.startsWith('\\') ? token.slice(1) : token);
      continue;
    }
    if (MAY_BE_NONE.test(token)) run.pop();
    if (run.length > 0) alternatives.at(-1)!.push(run.join(''));
    run = [];
    if (token === '(') depth++;
    else if (token === ')') depth--;
    else if (token === '|' && depth === 0) alternatives.push([]);
  }
  return alternatives;
}
