import { Masking, type NamedText } from './masking.ts';
import type { Workspace } from './workspace.ts';

function textsOf(value: unknown, name = ''): NamedText[] {
  if (typeof value === 'string') return [[name, value]];
  return typeof value === 'object' ? Object.entries(value ?? {}).flatMap(([key, each]) => textsOf(each, key)) : [];
}

function holdsSecret(item: object): boolean {
  const texts = textsOf(item);
  const masking = new Masking({ keepsPlainUrls: true });
  masking.learnVariables(texts);
  for (const text of texts) masking.value(text);
  return masking.masked;
}

/** Asked at each keystroke, which changes one tab. */
const known = new WeakMap<object, boolean>();

function itemHoldsSecret(item: object): boolean {
  const holds = known.get(item) ?? holdsSecret(item);
  known.set(item, holds);
  return holds;
}

/** The names of the tabs, saved queries and declarations whose text seems to hold a password. */
export function withTypedSecrets({ tabs, savedQueries = [], declarations = [] }: Workspace): string[] {
  const holders = [...tabs, ...savedQueries, ...declarations].filter(itemHoldsSecret);
  return [...new Set(holders.map((each) => ('title' in each ? each.title : each.name)))];
}
