import { RiffleError } from '../../shared/errors.ts';
import type { ColumnType } from '../../shared/file-choices.ts';
import type { FileSource } from '../../shared/files.ts';
import { didYouMean } from '../../shared/suggest.ts';
import { indexOfName } from './json/members.ts';

/** The file's own spelling of a column that a setting names. */
export function columnNamed(name: string, names: readonly string[], label: string): string {
  const found = names[indexOfName(names, name)];
  if (found !== undefined) return found;
  throw new RiffleError('UNKNOWN_COLUMN', `${label} has no column "${name}", which its settings name.`, {
    hint: didYouMean(name, names) ?? `Its columns are ${names.slice(0, 20).join(', ') || 'none'}.`,
  });
}

export function chosenTypes(
  { columnTypes = {} }: FileSource,
  names: readonly string[],
  label: string,
): Map<string, ColumnType> {
  return new Map(Object.entries(columnTypes).map(([name, type]) => [columnNamed(name, names, label), type]));
}
