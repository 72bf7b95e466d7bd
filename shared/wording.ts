/** "12,000", for a whole number. `toLocaleString` would load locale data, which takes longer than a small query. */
export function groupDigits(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ',');
}

/** "1 row", "2,500 rows". */
export function counted(count: number, noun: string): string {
  return `${groupDigits(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/** "line 2, column 7", for an index into `text`. Both count from 1, and columns count characters. */
export function lineAndColumn(text: string, index: number): string {
  const lines = text.slice(0, index).split(/\r\n?|\n/);
  return `line ${lines.length}, column ${[...(lines.at(-1) ?? '')].length + 1}`;
}

/** `name`, with the first number from 2 that sets it apart if it is taken, in whatever letter case. */
export function freeName(name: string, taken: readonly string[], separator = '_'): string {
  const used = new Set(taken.map((each) => each.toLowerCase()));
  let free = name;
  for (let number = 2; used.has(free.toLowerCase()); number++) free = `${name}${separator}${number}`;
  return free;
}

/** `"a" and "b"` */
export function listNames(names: readonly string[]): string {
  return new Intl.ListFormat('en-GB').format(names.map((name) => `"${name}"`));
}
