import fc from 'fast-check';
import { expect, it } from 'vitest';
import { JsonOutput, viewOf } from '../json/output.ts';
import { JsonNumber } from '../json/tree.ts';
import { decimalMeaning } from './decimals.ts';
import { timestamp } from './times.ts';

const SEEDED = { seed: 4, numRuns: 2000 };

function printed(print) {
  const output = new JsonOutput(1);
  print(output);
  return output.bytes.toString('utf8', 0, output.length);
}

it('prints any instant of the calendar as Date does, and takes it back', () => {
  const { print, parse } = timestamp(3, 'utc');
  const date = fc.date({ min: new Date('0000-01-01'), max: new Date('9999-12-31T23:59:59.999Z'), noInvalidDate: true });
  fc.assert(
    fc.property(date, (each) => {
      expect(printed((output) => print(each.getTime(), output))).toBe(JSON.stringify(each));
      expect(parse(each.toISOString(), '')).toEqual(new JsonNumber(each.getTime()));
    }),
    SEEDED,
  );
});

it('takes a time with an offset, or with fewer places', () => {
  expect(timestamp(6, 'utc').parse('1970-01-01T01:00:00.5+01:00', '')).toEqual(new JsonNumber(500_000));
});

it('keeps every digit and the scale of any decimal', () => {
  const digits = fc.stringMatching(/^[0-9]{0,30}$/, { size: 'max' });
  fc.assert(
    fc.property(fc.constantFrom('', '-'), digits, digits, (sign, whole, fraction) => {
      const size = `${BigInt(whole)}${fraction && '.'}${fraction}`;
      const text = /[1-9]/.test(size) ? sign + size : size;
      const { print, parse } = decimalMeaning(fraction.length);
      const bytes = parse(new JsonNumber(text), '');
      expect(BigInt.asIntN(bytes.length * 8, BigInt(`0x${bytes.toString('hex')}`))).toBe(BigInt(text.replace('.', '')));
      expect(printed((output) => print({ bytes, view: viewOf(bytes) }, 0, bytes.length, output))).toBe(text);
    }),
    SEEDED,
  );
});
