import { lookUp } from './expressions.ts';
import type { Facts } from './facts.ts';
import type { PullPart, PullPattern } from './query.ts';
import { type Datum, entityOf, itemsOf, membersOf, object, vector } from './values.ts';
import { ENTITY_ID } from './vocabulary.ts';

function addParts(
  pulled: Map<string, Datum>,
  parts: readonly PullPart[],
  read: (part: PullPart) => Datum | undefined,
): Map<string, Datum> {
  for (const part of parts) {
    const found = read(part);
    const value = found ?? (part.fallback === undefined ? found : part.fallback);
    if (value !== undefined) pulled.set(part.label, part.inside ? narrow(value, part.inside) : value);
  }
  return pulled;
}

/** The named members of an object, or of each in an array. */
function narrow(value: Datum, pattern: PullPattern): Datum {
  const items = itemsOf(value);
  if (items) return vector(items.map((item) => narrow(item, pattern)));
  const members = membersOf(value);
  return members
    ? object(addParts(new Map(pattern.all ? members : []), pattern.parts, ({ name }) => members.get(name)))
    : value;
}

/** Fields keep the record's order. Nothing for a value that is not an entity. */
export function pull(
  entity: Datum,
  { all, parts }: PullPattern,
  facts: Facts,
  fields: readonly string[],
): Map<string, Datum> | undefined {
  const id = entityOf(entity);
  if (id === undefined) return undefined;
  const pulled = new Map<string, Datum>();
  if (all) facts.each(id, (attribute, value) => attribute < 0 && pulled.set(fields[~attribute] as string, value));
  if (all && !pulled.has(ENTITY_ID)) pulled.set(ENTITY_ID, id);
  return addParts(pulled, parts, ({ attribute }) => (attribute ? lookUp(facts, entity, attribute) : id));
}
