import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { PRIMITIVES } from './primitives.ts';
import { decoded, faultOf, hex } from './testing/codecs.ts';

const UUID = '00112233-4455-6677-8899-aabbccddeeff';
const SEEDED = { seed: 4, numRuns: 2000 };

describe('primitives', () => {
  it.each([
    ['text', '', '""'],
    ['text', '6e756c6c', '"null"'],
    ['text', 'efbbbf 22 5c 00 f09f9880', '"\ufeff\\"\\\\\\u0000😀"'],
    ['int32', 'fffffffe', '-2'],
    ['int64', '0020000000000001', '9007199254740993'],
    ['int64', '8000000000000000', '-9223372036854775808'],
    ['float', '3dcccccd', '0.1'],
    ['float', '7f7fffff', '3.4028235e+38'],
    ['float', '4a0e5c19', '2332422.2'],
    ['float', '0f800000', '1.2621775e-29'],
    ['float', '00000001', '1e-45'],
    ['float', '80000000', '-0.0'],
    ['double', '3fd3333333333334', '0.30000000000000004'],
    ['double', '7ff0000000000000', '"Infinity"'],
    ['uuid', Buffer.from(UUID).toString('hex'), `"${UUID}"`],
    ['hex', '00ff', '"00ff"'],
    ['jsonInString', Buffer.from('"{\\"n\\":9007199254740993.10}"').toString('hex'), '{"n":9007199254740993.10}'],
  ])('%s %s is %s, both ways', (name, bytes, json) => {
    const codec = PRIMITIVES[name];
    expect([decoded(codec, hex(bytes)), codec.encode(json)]).toEqual([json, hex(bytes)]);
    expect(() => codec.encode(codec.example)).not.toThrow();
  });

  it('reads a UUID of 16 bytes', () => {
    expect(decoded(PRIMITIVES.uuid, hex(UUID.replaceAll('-', '')))).toBe(`"${UUID}"`);
  });

  it.each([
    ['text', '41414141 c3', 'not valid UTF-8'],
    ['int64', '00000001', 'takes 8 bytes, but this has 4'],
    ['uuid', '00', 'A UUID is its text or 16 bytes'],
    ['jsonInString', '7b7d', 'not a string'],
    ['jsonInString', '22 7b 22', 'Invalid JSON'],
  ])('%s cannot read %s', (name, bytes, fault) => {
    expect(faultOf(PRIMITIVES[name], hex(bytes))).toContain(fault);
  });

  it.each([
    ['int32', '2147483648', 'must be from'],
    ['float', '16777217', 'more digits than a float holds'],
    ['float', '1e39', 'within the range of a float'],
    ['double', '1e-400', 'more digits than a double holds'],
    ['text', '"\ud800"', 'half of a surrogate pair'],
    ['hex', '"abc"', 'pairs of hex digits'],
  ])('%s cannot write %s', (name, json, message) => {
    expect(() => PRIMITIVES[name].encode(json)).toThrow(message);
  });

  it('takes a binary number printed with more digits than it needs', () => {
    expect(PRIMITIVES.double.encode('0.10000000000000001')).toEqual(hex('3fb999999999999a'));
    expect(PRIMITIVES.float.encode('0.10000000149011612')).toEqual(hex('3dcccccd'));
  });

  it('prints any text as JavaScript does', () => {
    const text = fc.oneof(fc.string({ unit: 'binary' }), fc.string({ unit: 'binary-ascii' }), fc.string());
    fc.assert(
      fc.property(text, (each) => decoded(PRIMITIVES.text, Buffer.from(each)) === JSON.stringify(each)),
      SEEDED,
    );
  });

  it('prints every digit of any long', () => {
    const long = fc.tuple(fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n), fc.bigInt(0n, 63n)).map(([bits, by]) => bits >> by);
    fc.assert(
      fc.property(long, (each) => {
        const bytes = hex(BigInt.asUintN(64, each).toString(16).padStart(16, '0'));
        return decoded(PRIMITIVES.int64, bytes) === String(each) && PRIMITIVES.int64.encode(String(each)).equals(bytes);
      }),
      SEEDED,
    );
  });

  const short = fc.tuple(fc.integer(), fc.nat(12)).map(([units, places]) => units / 10 ** places);

  it('prints any double as JavaScript does', () => {
    const double = fc.oneof(short, fc.double()).filter((each) => Number.isFinite(each) && !Object.is(each, -0));
    fc.assert(
      fc.property(double, (each) => {
        const bytes = Buffer.from(Float64Array.of(each).buffer).swap64();
        return (
          decoded(PRIMITIVES.double, bytes) === String(each) && PRIMITIVES.double.encode(String(each)).equals(bytes)
        );
      }),
      SEEDED,
    );
  });

  it('prints any float with the fewest digits, and takes those back', () => {
    fc.assert(
      fc.property(fc.oneof(short.map(Math.fround), fc.float({ noNaN: true, noDefaultInfinity: true })), (each) => {
        const bytes = Buffer.from(Float32Array.of(each).buffer).swap32();
        const json = decoded(PRIMITIVES.float, bytes);
        const digits = json.replace(/e.*|[-.]/g, '').replace(/^0+|0+$/g, '').length;
        const isShortest = digits <= 1 || Math.fround(Number(each.toPrecision(digits - 1))) !== each;
        return isShortest && PRIMITIVES.float.encode(json).equals(bytes);
      }),
      SEEDED,
    );
  });
});
