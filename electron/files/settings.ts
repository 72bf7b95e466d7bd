const SETTINGS = {
  format: ['format', '--file-format'],
  encoding: ['encoding', '--encoding'],
  delimiter: ['delimiter', '--delimiter'],
  decimalMark: ['decimal mark', '--decimal-mark'],
  dateOrder: ['date order', '--date-order'],
  headerRow: ['header row', '--header-row'],
  columnTypes: ['column types', '--column-type'],
  keyColumn: ['key column', '--key-column'],
} as const;

/** A hint that serves in the app and on the command line alike. */
export function howToSet(setting: keyof typeof SETTINGS, ...values: readonly string[]): string {
  const [name, option] = SETTINGS[setting];
  const options = values.length === 0 ? option : values.map((value) => `${option} ${value}`).join(' or ');
  return `Set the file's ${name} (${options}).`;
}
