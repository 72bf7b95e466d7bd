const MONTH = '(?:jan|ene|f[eé][bv]|m[aä]r|mrz|a[pvb]r|ma[iy]|ju[iln]|aug|ao[uû]|ago|sep|o[ck]t|nov|d[eéi][cz])\\p{L}*';
const WORD = `(?:[etz]|utc|gmt|[ap]m?|${MONTH})(?!\\p{L})`;
const FIGURES = new RegExp(`^(?=\\P{Nd}*\\p{Nd})(?:[^\\p{L}=@#_]|${WORD})+$|^(?:true|false)$`, 'iu');
/** Past this, only a row of digits could be a value. */
const LONGEST_DATE = 300;

/** Text that a reader which guesses types may take for a number, a date, a time or a boolean. */
export function looksTyped(text: string): boolean {
  return text.length > LONGEST_DATE ? !/[^\d\s.,e+-]/i.test(text) : FIGURES.test(text);
}
