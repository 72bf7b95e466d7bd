import { ChartColumn, RotateCw, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ColumnRef, Profile, RowFilter } from '../../../shared/calls/profiles.ts';
import { findColumn, refName } from '../../../shared/column-refs.ts';
import { isActive } from '../../../shared/run.ts';
import { counted, groupDigits } from '../../../shared/wording.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { Choice } from '../../ui/choice.tsx';
import { EmptyState, ErrorState } from '../../ui/states.tsx';
import type { AnyRun } from '../runs/store.ts';
import { LoadRest } from './load-rest.tsx';
import { ProfileFigures } from './profile-figures.tsx';
import { columnRefs, hasUnloadedRows, isSame, viewedRun } from './store.ts';
import { useProfile } from './use-profile.ts';

interface ProfilePaneProps {
  readonly run: AnyRun;
  readonly chosen: ColumnRef | 'first';
  readonly onChoose: (column: ColumnRef | undefined) => void;
  readonly onFilter: (filter: RowFilter, profile: Profile) => void;
}

/** Which rows a profile is of. */
function scopeText(run: AnyRun, { rows, version }: Profile): string {
  const { status } = viewedRun(run);
  const counts = counted(rows, status.view?.filters.length ? 'filtered row' : 'row');
  if (hasUnloadedRows(run)) return `${counts} loaded`;
  if (status.shape?.kind === 'table') return status.version > version ? `${counts}, changed since` : counts;
  if (status.rowCount > rows) return `As of row ${groupDigits(rows)} of ${groupDigits(status.rowCount)}`;
  return isActive(status.phase) ? `As of row ${groupDigits(rows)}` : counts;
}

/** The run must have a column. */
export function ProfilePane({ run, chosen, onChoose, onFilter }: ProfilePaneProps): ReactNode {
  const refs = columnRefs(run.status, chosen === 'first' ? undefined : chosen);
  const place = Math.max(
    0,
    refs.findIndex((ref) => isSame(ref, chosen)),
  );
  const column = refs[place] as ColumnRef;
  const { reply, busy, refresh, cancel } = useProfile(run, column);
  const profile = reply?.ok ? reply.value : undefined;
  return (
    <aside className="column profile" aria-label="Profile" aria-busy={busy}>
      <header className="bar slim">
        <Choice
          bare
          label="Column to profile"
          options={refs.map((ref, at) => [String(at), refName(ref)])}
          value={String(place)}
          onChange={(at) => onChoose(refs[Number(at)])}
        />
        <IconButton icon={RotateCw} label="Refresh the profile" onClick={refresh} />
        <IconButton icon={X} label="Close the profile" onClick={() => onChoose(undefined)} />
      </header>
      <div className="profile-scope muted figures">
        {busy ? (
          <>
            <progress aria-label="Profile progress" value={run.status.profiled ?? 0} />
            <Button variant="quiet" onClick={cancel}>
              Cancel
            </Button>
          </>
        ) : (
          profile && (
            <>
              <span className="fill truncate">{scopeText(run, profile)}</span>
              <LoadRest run={run} />
            </>
          )
        )}
      </div>
      <div className="fill profile-sections">
        {reply?.ok === false && <ErrorState error={reply.error} />}
        {reply?.ok && !profile && !busy && (
          <EmptyState icon={ChartColumn} title="Cancelled" hint="Choose another column, or start again.">
            <Button onClick={refresh}>Profile again</Button>
          </EmptyState>
        )}
        {profile && (
          <ProfileFigures
            profile={profile}
            column={column}
            isTime={findColumn(run.status.columns, column)?.isTime ?? false}
            onFilter={(filter) => onFilter(filter, profile)}
          />
        )}
      </div>
    </aside>
  );
}
