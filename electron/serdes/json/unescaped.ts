const ESCAPE = /\\(?:u....|.)/g;

/** Valid JSON with each escape replaced by the character that it stands for. */
export function unescaped(json: string): string {
  return json.replace(ESCAPE, (spelling) => JSON.parse(`"${spelling}"`) as string);
}
