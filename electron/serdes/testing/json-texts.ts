import fc from 'fast-check';

const strictUtf8 = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

/** What JSON.parse makes of the bytes, if they are an object. */
export function parsedObject(bytes: Buffer) {
  try {
    const value = JSON.parse(strictUtf8.decode(bytes));
    return typeof value === 'object' && value !== null && !Array.isArray(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** A JSON string in which any character may be an escape. */
export function spellingOf(text: string): fc.Arbitrary<string> {
  const spellings = (character: string) => {
    const plain = JSON.stringify(character).slice(1, -1);
    const escaped = character.replace(/./gs, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
    const upper = escaped.replace(/[a-f]/g, (digit) => digit.toUpperCase());
    return fc.constantFrom(plain, plain, plain, plain, plain.replace('/', '\\/'), escaped, upper);
  };
  return fc.tuple(...Array.from(text, spellings)).map((parts) => `"${parts.join('')}"`);
}

const space = fc.constantFrom('', '', '', ' ', '\t', '\r\n ');
const spaced = (texts: fc.Arbitrary<string>) => fc.tuple(space, texts, space).map((parts) => parts.join(''));
const name = fc.constantFrom('a', 'a', 'b', '', 'long name', 'é', 'q"', '__proto__').chain(spellingOf);

/** Unlike JSON.stringify's, these have uneven spaces, needless escapes, long numbers and repeated names. */
export const jsonObjectText: fc.Arbitrary<string> = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 4 },
    fc.constantFrom('null', 'true', 'false'),
    fc.stringMatching(/^-?(0|[1-9]\d{0,20})(\.\d{1,20})?([eE][+-]?\d{1,3})?$/),
    fc.string({ unit: fc.constantFrom(...'ab "\\/\n{]é😀\u2028\ufeff', '\ud800') }).chain(spellingOf),
    fc.array(spaced(tie('value')), { maxLength: 3 }).map((items) => `[${items}]`),
    tie('object'),
    tie('object'),
  ),
  object: fc
    .array(fc.tuple(spaced(name), spaced(tie('value'))), { maxLength: 4 })
    .map((members) => `{${members.map((member) => member.join(':'))}}`),
})).object;

const edit = fc.tuple(
  fc.nat(),
  fc.nat(2),
  fc.oneof(
    fc.constant([]),
    fc.nat(255).map((byte) => [byte]),
    fc.constantFrom(...'{}[]",:\\0.e-').map((character) => [character.charCodeAt(0)]),
  ),
);

/** The texts as bytes, some with a few changed. */
export function damaged(texts: fc.Arbitrary<string>): fc.Arbitrary<Buffer> {
  return fc.tuple(texts, fc.array(edit, { maxLength: 2 })).map(([text, edits]) => {
    const bytes = [...Buffer.from(text)];
    for (const [position, removed, added] of edits) bytes.splice(position % (bytes.length + 1), removed, ...added);
    return Buffer.from(bytes);
  });
}
