const ESCAPE = String.raw`\\(?:[pPx]\{[^}]*\}|x..|u....|[pPc].|\d+|.)`;
const CLASS = String.raw`\[\^?\]?(?:\[:\^?\w+:\]|\\.|[^\]])*\]`;
const FLAGS = String.raw`\(\?[a-zA-Z-]*\)`;
const WORDS = String.raw`\((?:\?:)?([\p{L}\d_ -]+(?:\|[\p{L}\d_ -]+)*)\)`;
const TOKEN = new RegExp(String.raw`${ESCAPE}|${CLASS}|${FLAGS}|${WORDS}|\{\d+(?:,\d*)?\}|.`, 'gsu');
const ONLY_FLAGS = new RegExp(`^${FLAGS}$`);
const LITERAL = /^(?:[^\\.^$|?*+()[\]{}]|\\[!-/:-@[-`{-~ ])$/u;
const PLAIN_CLASS = /^\[(?:\w-\w|\w)+\]$/;
const MAY_BE_NONE = /^[?*{]/;
const ASCII = String.fromCharCode(...Array(0x80).keys());
/** Of one alternative, once its small classes and groups of words are written out. */
const MOST_SPELLINGS = 16;

/** The texts of which a token matches one, where they are few and plain. */
function choicesOf([token, words]: RegExpMatchArray): string[] | undefined {
  if (words !== undefined) return words.split('|');
  if (LITERAL.test(token)) return [token.startsWith('\\') ? token.slice(1) : token];
  return PLAIN_CLASS.test(token) ? (ASCII.match(new RegExp(token, 'g')) ?? undefined) : undefined;
}

/**
 * Lists of texts, such that each match of a valid regular expression holds all those of one list. It errs towards
 * fewer: what lies in any but the plainest groups and classes is left out.
 */
export function requiredTexts(pattern: string): string[][] {
  if (pattern.includes('\\Q')) return [[]];
  const tokens = [...pattern.matchAll(TOKEN)].filter(([token]) => !ONLY_FLAGS.test(token));
  const finished: string[][] = [];
  // The last text of each is still growing.
  let lists: string[][] = [['']];
  let depth = 0;
  for (const [at, match] of tokens.entries()) {
    const [token] = match;
    const choices = depth === 0 && !MAY_BE_NONE.test(tokens[at + 1]?.[0] ?? '') ? choicesOf(match) : undefined;
    if (choices?.length === 1) for (const list of lists) list.push(list.pop()! + choices[0]);
    else if (choices && choices.length * lists.length <= MOST_SPELLINGS)
      lists = lists.flatMap((list) => choices.map((choice) => list.with(-1, list.at(-1) + choice)));
    else if (token === '|' && depth === 0) finished.push(...lists.splice(0, lists.length, ['']));
    else for (const list of lists) list.push('');
    if (token === '(') depth++;
    else if (token === ')') depth--;
  }
  return [...finished, ...lists].map((list) => list.filter((text) => text !== ''));
}
