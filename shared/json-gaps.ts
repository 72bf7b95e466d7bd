const JSON_GAP = /(?<=":)\s*(?=\S)|(?<=[,{])\s*(?=")/;

/** Splits a piece of JSON where writers put white space, after a member's name and before it, and drops that space. */
export function splitAtJsonGaps(text: string): string[] {
  return text.split(JSON_GAP);
}
