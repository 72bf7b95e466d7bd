/** A table's own entry, so that a user's `constructor` or `__proto__` finds nothing inherited. */
export function entryOf<Entry>(table: Readonly<Record<string, Entry>>, name: string): Entry | undefined {
  return Object.hasOwn(table, name) ? table[name] : undefined;
}
