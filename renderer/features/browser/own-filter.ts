import type { RecordFilter } from '../../../shared/browse.ts';
import type { Profile, RowFilter } from '../../../shared/calls/profiles.ts';
import { findColumn } from '../../../shared/column-refs.ts';
import type { RunStatus } from '../../../shared/run.ts';

/**
 * The browser's own filter that picks out the same rows, if there is one. Those take null for missing, and text for the
 * value that it spells. They also read again, which is not asked for among other filters on the rows.
 */
export function ownFilter(filter: RowFilter, profile: Profile, { columns, view }: RunStatus): RecordFilter | undefined {
  const field = findColumn(columns, filter.column)?.field;
  if (!field || view?.filters.length || filter.test !== 'is' || filter.value.digest !== undefined) return undefined;
  const { cell } = filter.value;
  if (cell === null) return profile.missing === 0 ? { field, test: 'isNull' } : undefined;
  // A record that cannot be decoded passes no filter, though the grid shows it: whole, and with every field missing.
  const isWhole = field.in !== 'header' && field.path.length === 0;
  const mayBeUndecoded =
    isWhole && (field.in === 'value' || profile.kinds.bytes || Object.keys(profile.kinds).length > 1);
  if (cell === undefined || mayBeUndecoded) return undefined;
  return typeof cell === 'string' || !profile.kinds.text ? { field, test: 'equals', operand: cell } : undefined;
}
