import fc from 'fast-check';

/** `whole` with a few bytes changed, dropped or repeated, some of `pieces` put in, or its end cut off. */
export function damaged(whole: fc.Arbitrary<Uint8Array>, pieces: readonly (string | Buffer)[]): fc.Arbitrary<Buffer> {
  const added = fc.oneof(
    fc.uint8Array({ maxLength: 2 }),
    fc.constantFrom(...pieces.map((piece) => Buffer.from(piece))),
  );
  const edit = fc.record({
    at: fc.noBias(fc.nat(9999)),
    dropped: fc.constantFrom(0, 0, 1, 1, 1, 2, 7, -7, Number.POSITIVE_INFINITY),
    added,
  });
  return fc.tuple(whole, fc.array(edit, { maxLength: 3 })).map(([bytes, edits]) =>
    edits.reduce((before, { at, dropped, added }) => {
      const start = Math.floor((at / 10_000) * (before.length + 1));
      return Buffer.concat([before.subarray(0, start), added, before.subarray(Math.max(0, start + dropped))]);
    }, Buffer.from(bytes)),
  );
}

export const JSON_PIECES = [
  ...[
    '{',
    '}',
    '[',
    ']',
    ',',
    ':',
    '"',
    '\\',
    '\\u',
    '\n',
    ' ',
    'null',
    'true',
    '-',
    '.',
    '0',
    '999',
    'e999999999',
    'é',
  ],
  '['.repeat(600),
  Buffer.from([0xff]),
  Buffer.from([0xc3]),
];

export const BINARY_PIECES = [
  '00',
  '01',
  '02',
  '7f',
  '80',
  'ff',
  'feffffff0f',
  'ffffffff0f',
  'feffffffffffffffff01',
].map((digits) => Buffer.from(digits, 'hex'));

const UTF8 = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

/** What the platform's own decoder and parser make of the bytes. Undefined where they refuse them. */
export function strictJson(bytes: Uint8Array): unknown {
  try {
    return JSON.parse(UTF8.decode(bytes));
  } catch {
    return undefined;
  }
}

export function linesOf(bytes: Buffer): Buffer[] {
  return bytes
    .toString('latin1')
    .split('\n')
    .map((line) => Buffer.from(line, 'latin1'));
}
