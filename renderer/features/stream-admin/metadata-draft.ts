import type { Cell } from '../../../shared/cell.ts';
import { jsonEntries } from '../../../shared/json-entries.ts';
import { isJson } from '../../lib/is-json.ts';
import { indentJson } from '../produce/indent-json.ts';
import { clipboardText } from '../values/display.ts';
import { isArray, membersOf } from '../values/fields.ts';

// The draft is JSON text, and the form edits members of it, so whatever the form has no field for stays as it is.

export type Members = ReadonlyMap<string, Cell>;

/** None unless the text is a JSON object. */
export function readMembers(json: string): Members | undefined {
  return json.trimStart().startsWith('{') && isJson(json) ? new Map(jsonEntries(indentJson(json, ''))) : undefined;
}

function printCell(cell: Cell): string {
  return typeof cell === 'string' ? JSON.stringify(cell) : clipboardText(cell);
}

function printMembers(members: Members): string {
  const present = [...members].filter(([, cell]) => cell !== undefined);
  return `{${present.map(([name, cell]) => `${JSON.stringify(name)}:${printCell(cell)}`).join()}}`;
}

export function withMember(members: Members, name: string, cell: Cell): string {
  return indentJson(printMembers(new Map(members).set(name, cell)));
}

/** What is no number stays text, for the check to name. */
export function numberCell(typed: string): Cell {
  const text = typed.trim();
  if (text === '') return undefined;
  return /^\d+$/.test(text) ? { kind: 'number', text: String(BigInt(text)) } : text;
}

function accessOf(members: Members): Map<string, Cell> {
  return new Map(membersOf(members.get('$acl')));
}

/** None where the server's default applies. An empty list leaves the right to admins alone. */
export function rolesOf(members: Members, right: string): string[] | undefined {
  const roles = accessOf(members).get(right);
  if (roles === undefined) return undefined;
  return (isArray(roles) ? membersOf(roles).map(([, role]) => role) : [roles]).map(clipboardText);
}

export function withRoles(members: Members, right: string, typed: string): string {
  const roles = typed.split(',').flatMap((role) => role.trim() || []);
  const access = accessOf(members);
  if (roles.length > 0) access.set(right, { kind: 'json', text: JSON.stringify(roles) });
  else access.delete(right);
  return withMember(members, '$acl', access.size > 0 ? { kind: 'json', text: printMembers(access) } : undefined);
}

function merge(base: string, mine: string, theirs: string): string {
  const [was, is, merged] = [new Map(jsonEntries(base)), new Map(jsonEntries(mine)), new Map(jsonEntries(theirs))];
  for (const name of new Set([...was.keys(), ...is.keys()])) {
    const [before, after, other] = [was, is, merged].map((each) =>
      each.has(name) ? printCell(each.get(name)) : undefined,
    );
    if (before === after) continue;
    const nested = after?.startsWith('{') && other?.startsWith('{');
    const cell: Cell =
      nested && after && other
        ? { kind: 'json', text: merge(before?.startsWith('{') ? before : '{}', after, other) }
        : is.get(name);
    merged.set(name, cell);
  }
  return printMembers(merged);
}

/** `theirs`, with the changes that led from `base` to `draft`. All three are objects. */
export function rebase(base: string, draft: string, theirs: string): string {
  return indentJson(merge(base, indentJson(draft, ''), theirs));
}
