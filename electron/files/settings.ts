import { hintFor } from '../system/hints.ts';

/** Each one's label in the app, and its option on the command line. */
const SETTINGS = {
  format: ['Format', '--file-format'],
  encoding: ['Encoding', '--encoding'],
  delimiter: ['Delimiter', '--delimiter'],
  decimalMark: ['Decimal mark', '--decimal-mark'],
  dateOrder: ['Date order', '--date-order'],
  headerRow: ['Header row', '--header-row'],
  keyColumn: ['Key column', '--key-column'],
} as const;

/** `values` are the likely ones, spelled as the app shows them. */
export function howToSet(setting: keyof typeof SETTINGS, ...values: readonly string[]): string {
  const [label, option] = SETTINGS[setting];
  const options = values.length === 0 ? option : values.map((value) => `${option} ${value.toLowerCase()}`).join(' or ');
  return hintFor({
    app: `Set the file's ${label}${values.length === 1 ? ` to ${values[0]}` : ''}.`,
    commandLine: `Set the file's ${label.toLowerCase()} (${options}).`,
  });
}

export function howToKeepText(column: string): string {
  return hintFor({
    app: `Or set the type of ${column} to Text.`,
    commandLine: `Or make the column text (--column-type "${column}=text").`,
  });
}
