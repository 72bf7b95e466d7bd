import fc from 'fast-check';

/** The bytes that lengths, counts and varints go wrong with, and any others. */
const anyPatch = fc.oneof(
  fc.uint8Array({ minLength: 1, maxLength: 4 }).map((bytes) => Buffer.from(bytes)),
  fc
    .constantFrom(
      '00',
      '01',
      '02',
      '7f',
      '80',
      'ff',
      'fffe',
      '7fffffff',
      '01ffffff',
      'fffffffc',
      'ffffffff0f',
      'ff'.repeat(11),
    )
    .map((hex) => Buffer.from(hex, 'hex')),
);

export const anyEdits = fc.array(
  fc.record({
    at: fc.noBias(fc.nat()),
    patch: anyPatch,
    kind: fc.constantFrom('write', 'write', 'write', 'insert', 'cut'),
  }),
  { minLength: 1, maxLength: 3 },
);

export function edited(original: Uint8Array, edits): Buffer {
  let bytes = Buffer.from(original);
  for (const { at, patch, kind } of edits) {
    const start = at % Math.max(bytes.length, 1);
    if (kind === 'write') patch.copy(bytes, start);
    else if (kind === 'insert') bytes = Buffer.concat([bytes.subarray(0, start), patch, bytes.subarray(start)]);
    else bytes = Buffer.concat([bytes.subarray(0, start), bytes.subarray(start + patch.length)]);
  }
  return bytes;
}
