import { expect, it } from 'vitest';
import { numberCell, readMembers, rebase, withMember, withRoles } from './metadata-draft.ts';

const compact = (json) => json.replace(/\s/g, '');

it('edits one member, and leaves the others digit for digit', () => {
  const members = readMembers('{ "9": 1.10, "big": [9007199254740993], "no": null, "$acl": {"$w": []} }');
  const others = '"9":1.10,"big":[9007199254740993],"no":null';
  expect(compact(withMember(members, '$tb', numberCell(' 09007199254740993')))).toBe(
    `{${others},"$acl":{"$w":[]},"$tb":9007199254740993}`,
  );
  expect(compact(withRoles(members, '$r', 'a, b,'))).toBe(`{${others},"$acl":{"$w":[],"$r":["a","b"]}}`);
  expect(compact(withRoles(members, '$w', ''))).toBe(`{${others}}`);
});

it("adds a draft's changes to those of another", () => {
  const merged = rebase(
    '{"a":1,"b":1,"gone":1}',
    '{"a": 2, "b": 1, "$acl": {"$r": "me"}}',
    '{"a":1,"b":3,"gone":1,"$acl":{"$w":"them"}}',
  );
  expect(compact(merged)).toBe('{"a":2,"b":3,"$acl":{"$w":"them","$r":"me"}}');
});
