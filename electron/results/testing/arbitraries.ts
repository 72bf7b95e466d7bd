import fc from 'fast-check';

const text = fc.string({ unit: fc.integer({ min: 0, max: 0xffff }).map((unit) => String.fromCharCode(unit)) });

/** Every kind of cell, with lone surrogates, NaN and -0 among them. */
export const anyCell = fc.oneof(
  fc.constantFrom(undefined, null, true, false),
  text,
  fc.double(),
  fc.bigInt().map((digits) => ({ kind: 'number', text: `${digits}.10` })),
  fc.json().map((json) => ({ kind: 'json', text: json })),
  fc.stringMatching(/^([0-9a-f]{2})*$/).map((hex) => ({ kind: 'bytes', hex })),
);

export const anyOrigin = fc.record(
  {
    partition: fc.nat(),
    offset: fc.bigInt({ min: 0n, max: 2n ** 63n - 1n }).map(String),
    timestamp: fc.option(fc.maxSafeNat()),
    key: anyCell,
    headers: fc.array(fc.tuple(text, anyCell), { maxLength: 2 }),
    tombstone: fc.boolean(),
  },
  { noNullPrototype: true },
);
