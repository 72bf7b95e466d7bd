import { hash } from 'node:crypto';

/**
 * Sums up JSON lines, so that two outputs are equal when they hold the same values, each as often. The order of
 * lines and of keys does not count, and nor does spelling: `1.50` is `1.5`. With `member`, only that member of each line does.
 */
export async function digestLines(lines: AsyncIterable<string> | Iterable<string>, member?: string): Promise<string> {
  let rows = 0;
  let sum = 0n;
  for await (const line of lines) {
    rows++;
    const value = JSON.parse(line);
    sum += BigInt(`0x${hash('sha1', canonical(member === undefined ? value : value[member])).slice(0, 16)}`);
  }
  return `${rows} rows, digest ${BigInt.asUintN(64, sum).toString(16)}`;
}

function canonical(value: unknown): string {
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map(canonical).join()}]`;
  const members = Object.entries(value).map(([name, member]) => `${JSON.stringify(name)}:${canonical(member)}`);
  return `{${members.sort().join()}}`;
}
