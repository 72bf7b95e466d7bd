interface Named {
  readonly group: string;
  readonly label: string;
  readonly detail?: string;
}

export interface Matches<Item> {
  readonly name: string;
  readonly items: readonly Item[];
  /** How many more matched. */
  readonly more: number;
}

/** Lower is better, and nothing is no match. */
function rank({ group, label, detail = '' }: Named, words: readonly string[]): number | undefined {
  const name = label.toLowerCase();
  const whole = `${name} ${detail} ${group}`.toLowerCase();
  if (!words.every((word) => whole.includes(word))) return undefined;
  const typed = words.join(' ');
  const parts = name.split(/[^\p{L}\p{N}]+/u);
  return [
    name === typed,
    name.startsWith(typed),
    words.every((word) => parts.some((part) => part.startsWith(word))),
    words.every((word) => name.includes(word)),
    true,
  ].indexOf(true);
}

/** The items that have every word of `text`, by group. The best match comes first, and ties keep their order. */
export function matching<Item extends Named>(items: readonly Item[], text: string, perGroup: number): Matches<Item>[] {
  const words = text.toLowerCase().split(/\s+/).filter(Boolean);
  const ranked = items.flatMap((item) => {
    const place = rank(item, words);
    return place === undefined ? [] : [{ item, place }];
  });
  const groups = new Map<string, Item[]>();
  for (const { item } of ranked.sort((a, b) => a.place - b.place)) {
    const group = groups.get(item.group);
    if (group) group.push(item);
    else groups.set(item.group, [item]);
  }
  return [...groups].map(([name, all]) => ({
    name,
    items: all.slice(0, perGroup),
    more: Math.max(0, all.length - perGroup),
  }));
}
