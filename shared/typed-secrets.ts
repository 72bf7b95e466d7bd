import { maskSecrets } from './ksql/secret-settings.ts';
import { secretInUrl } from './url-secrets.ts';
import type { Workspace } from './workspace.ts';

/** `${env:NAME}` and the like only refer to a secret. */
const REFERENCE = /^\$\{[^}]*\}$/;

function textHoldsSecret(text: string): boolean {
  let found = false;
  maskSecrets(text, (value) => {
    const isAddress = /^[\w:]+:\/\//.test(value);
    found ||= isAddress
      ? secretInUrl(value.replace(/^jdbc:/, '')) !== undefined
      : value !== '' && !REFERENCE.test(value);
    return value;
  });
  return found;
}

function holdsSecret(value: unknown, name = ''): boolean {
  // A property or a variable is a setting too.
  if (typeof value === 'string')
    return textHoldsSecret(value) || textHoldsSecret(`'${name}'='${value.replaceAll("'", "''")}'`);
  return typeof value === 'object' && Object.entries(value ?? {}).some(([key, each]) => holdsSecret(each, key));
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
