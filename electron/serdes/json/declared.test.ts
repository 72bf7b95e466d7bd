import fc from 'fast-check';
import { expect, it } from 'vitest';
import { fieldName } from '../../../shared/ksql/check/access.ts';
import { declaredReader, findMember } from './declared.ts';
import { JsonSyntax } from './syntax.ts';

it("gives a STRUCT's fields the members that a query's names would find, among spellings that differ in case", () => {
  const name = fc.constantFrom('ab', 'aB', 'AB', 'ß', 'ss', 'SS');
  const property = fc.property(fc.uniqueArray(name), fc.array(name), (declared, written) => {
    const fields = declared.map((each) => ({ name: each, type: { kind: 'INT' } }));
    const members = written.map((each, value) => ({ name: each, value }));
    const bytes = Buffer.from(`{${written.map((each, value) => `"${each}":${value}`).join()}}`);
    const json = new JsonSyntax();
    json.open(bytes, bytes.length);
    expect(declaredReader({ kind: 'STRUCT', fields }, 's')(json, 0, bytes.length)).toEqual(
      declared.map((text) => findMember(members, fieldName({ text, quoted: true }))?.value ?? null),
    );
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});
