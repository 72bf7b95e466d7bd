import { isActive, type RunStatus } from '../../../shared/run.ts';
import { counted } from '../../../shared/wording.ts';

/** What a copy of the result would hold: "the 30 rows so far". */
export function describeRows({ events, view, rowCount, phase }: RunStatus): string {
  if (view?.progress !== undefined || (view && events)) return 'the filtered rows';
  if (events) return 'the whole view';
  const rows = view ? counted(view.rowCount, 'filtered row') : counted(rowCount, 'row');
  return `the ${rows}${isActive(phase) ? ' so far' : ''}`;
}
