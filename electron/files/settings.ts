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

let namesOptions = false;

/** For the command line. Otherwise hints name what the app's dialog shows. */
export function nameOptionsInHints(on = true): void {
  namesOptions = on;
}

/** `values` are the likely ones, spelled as the app shows them. */
export function howToSet(setting: keyof typeof SETTINGS, ...values: readonly string[]): string {
  const [label, option] = SETTINGS[setting];
  if (!namesOptions) return `Set the file's ${label}${values.length === 1 ? ` to ${values[0]}` : ''}.`;
  const options = values.length === 0 ? option : values.map((value) => `${option} ${value.toLowerCase()}`).join(' or ');
  return `Set the file's ${label.toLowerCase()} (${options}).`;
}

export function howToKeepText(column: string): string {
  return namesOptions
    ? `Or make the column text (--column-type "${column}=text").`
    : `Or set the type of ${column} to Text.`;
}
