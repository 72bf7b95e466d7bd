export type RowKey = string | number;

export interface RowSelection {
  /** The first is where a range starts, and the last is the current row. */
  readonly keys: readonly RowKey[];
  readonly onChange: (keys: readonly RowKey[]) => void;
  /** Shift extends it, and Ctrl or Cmd adds and removes a row. */
  readonly several?: boolean;
}

interface Modifiers {
  readonly shiftKey: boolean;
  readonly ctrlKey: boolean;
  readonly metaKey: boolean;
}

function range(all: readonly RowKey[], from: RowKey, to: RowKey): RowKey[] {
  const [start, end] = [all.indexOf(from), all.indexOf(to)];
  return start <= end ? all.slice(start, end + 1) : all.slice(end, start + 1).reverse();
}

export function afterClick(
  { keys, several }: RowSelection,
  all: readonly RowKey[],
  key: RowKey,
  { shiftKey, ctrlKey, metaKey }: Modifiers,
): readonly RowKey[] {
  if (several && shiftKey) return range(all, keys[0] ?? key, key);
  if (!several || !(ctrlKey || metaKey)) return [key];
  return keys.includes(key) ? keys.filter((other) => other !== key) : [...keys, key];
}

/** Nothing for a key that does not select. */
export function afterKey(
  { keys, several }: Omit<RowSelection, 'onChange'>,
  all: readonly RowKey[],
  { key, shiftKey, ctrlKey, metaKey }: Modifiers & { readonly key: string },
): readonly RowKey[] | undefined {
  const current = keys.at(-1);
  if (several && (ctrlKey || metaKey) && key === 'a')
    return current === undefined ? all : [...all.filter((other) => other !== current), current];
  const at = current === undefined ? -1 : all.indexOf(current);
  const index = { ArrowUp: at - 1, ArrowDown: at + 1, Home: 0, End: all.length }[key];
  const to = index === undefined ? undefined : all[Math.max(0, Math.min(index, all.length - 1))];
  if (to === undefined) return undefined;
  return several && shiftKey ? range(all, keys[0] ?? to, to) : [to];
}
