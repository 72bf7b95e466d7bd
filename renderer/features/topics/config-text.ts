import { MAX_OFFSET } from '../../../shared/range.ts';
import { groupDigits } from '../../../shared/wording.ts';

type Units = readonly (readonly [name: string, size: number])[];

const DURATIONS: Units = [
  ['day', 86_400_000],
  ['hour', 3_600_000],
  ['minute', 60_000],
  ['second', 1000],
];
const SIZES: Units = [
  ['TiB', 2 ** 40],
  ['GiB', 2 ** 30],
  ['MiB', 2 ** 20],
  ['KiB', 2 ** 10],
];

/** "7 days" or "about 1 MiB" for a setting whose name gives its unit; `undefined` where that would add nothing. */
export function inHumanUnits(name: string, value: string): string | undefined {
  const units = name.endsWith('.ms') ? DURATIONS : name.endsWith('.bytes') ? SIZES : undefined;
  if (!units || !/^-?\d+$/.test(value)) return undefined;
  if (BigInt(value) === MAX_OFFSET || (value === '-1' && name.includes('retention'))) return 'no limit';
  if (value === '-2' && name.startsWith('local.')) return `as ${name.slice('local.'.length)}`;
  const [unit, size] = units.find(([, each]) => Number(value) >= each) ?? [];
  if (!size) return undefined;
  const tenths = Math.round((Number(value) / size) * 10);
  const amount = `${groupDigits(Math.floor(tenths / 10))}${tenths % 10 ? `.${tenths % 10}` : ''}`;
  const about = tenths * size === Number(value) * 10 ? '' : 'about ';
  return `${about}${amount} ${unit}${units === DURATIONS && tenths !== 10 ? 's' : ''}`;
}

/** Reads a `name=value` from each line that is not blank or a comment. */
export function parseConfigLines(text: string): { configs: [string, string][] } | { problem: string } {
  const configs = new Map<string, string>();
  for (const [index, line] of text.split('\n').entries()) {
    if (/^\s*(#|$)/.test(line)) continue;
    const [, name, value = ''] = /^([^\s=]+)\s*=\s*(.*)$/.exec(line.trim()) ?? [];
    if (!name) return { problem: `Line ${index + 1} of the configuration is not name=value.` };
    if (configs.has(name)) return { problem: `Line ${index + 1} of the configuration sets ${name} again.` };
    configs.set(name, value);
  }
  return { configs: [...configs] };
}
