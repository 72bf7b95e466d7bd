import fc from 'fast-check';

type Json = fc.Arbitrary<string>;

const digits = (most: number) =>
  fc.string({ unit: fc.constantFrom(...'0123456789'), minLength: 1, maxLength: most, size: 'max' });
const joined = (...pieces: Json[]) => fc.tuple(...pieces).map((texts) => texts.join(''));
const whole = (most: number) =>
  joined(
    fc.constantFrom('', '-'),
    digits(most).map((text) => String(BigInt(text))),
  );
const fraction = (before: number, after: number) => joined(whole(before), fc.constant('.'), digits(after));
const scaled = (number: Json, most: number) =>
  joined(number, fc.constantFrom('e', 'E+', 'e-'), fc.nat(most).map(String));
const texts = (text: Json) => text.map((each) => JSON.stringify(each));

const SCALARS: Json[] = [
  fc.constantFrom('true', 'false'),
  ...[3, 19, 20, 38, 45].map(whole),
  fraction(3, 2),
  fraction(1, 14),
  fraction(9, 9),
  fraction(19, 19),
  fraction(30, 30),
  scaled(fraction(1, 3), 20),
  scaled(fraction(2, 22), 12),
  scaled(whole(2), 400),
  fc.double({ noNaN: true, noDefaultInfinity: true }).map(String),
  texts(fc.string({ unit: 'binary' })),
  texts(fc.string({ unit: fc.constantFrom(...'"\\1.e-,\0\n\ufeff') })),
  fc.constantFrom('"null"', '"007"', '"1.10"', '"true"', '""', '"2020-01-01"', '"\\u00e9\\/"', '"{}"'),
];
const NAMES = ['a', 'b', 'é', 'x.y', 'it\'s "so"', '1', 'part', 'key', '__proto__', 'a\\b', '$base64'];

function objects(depth: number): fc.Arbitrary<Json> {
  const fields = fc.uniqueArray(fc.tuple(fc.constantFrom(...NAMES), kinds(depth - 1)), {
    selector: ([name]) => name,
    minLength: 1,
    maxLength: 4,
  });
  return fields.map((chosen) =>
    fc
      .tuple(...chosen.map(([name, value]) => fc.option(value.map((text) => `${JSON.stringify(name)}: ${text}`))))
      .map((members) => `{${members.filter((member) => member !== null).join(' ,')}}`),
  );
}

/** The values of one place mostly agree, as those of real records do, or nearly every column would be JSON. */
function kinds(depth: number): fc.Arbitrary<Json> {
  const scalar = fc.constantFrom(...SCALARS);
  if (depth === 0) return scalar;
  const inner = kinds(depth - 1);
  const lists = inner.map((element) => fc.array(element, { maxLength: 3 }).map((items) => `[ ${items.join()}]`));
  const mixed = fc.tuple(inner, inner).map((both) => fc.oneof(...both));
  return fc.oneof(scalar, lists, objects(depth), mixed).map((kind) => fc.option(kind, { nil: 'null', freq: 8 }));
}

export const arbitraryRecords = objects(5).chain((record) => fc.array(record, { minLength: 1, maxLength: 6 }));

function plainNumber(text: string) {
  const [, sign, before, after = '', power = 0] = /^(-?)(\d+)(?:\.(\d+))?(?:e(.+))?$/i.exec(text) ?? [];
  const all = (before + after).replace(/^0+/, '');
  const significant = all.replace(/0+$/, '');
  return significant ? `${sign}${significant}e${Number(power) - after.length + all.length - significant.length}` : '0';
}

/** Parses with every digit. SQL has one spelling for a number, and does not tell a null member from a missing one. */
export function meaning(json: string, as: 'written' | 'sql') {
  const tagged = json.replace(/"(?:[^"\\]|\\.)*"|-?\d[\d.eE+-]*/g, (token) =>
    token.startsWith('"') ? `"text ${token.slice(1)}` : `"number ${as === 'sql' ? plainNumber(token) : token}"`,
  );
  return JSON.parse(tagged, (name, value) =>
    as === 'sql' && value === null && name.startsWith('text') ? undefined : value,
  );
}
