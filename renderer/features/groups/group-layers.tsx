import './groups.css';
import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../../ui/button.tsx';
import { useConnectionName } from '../connections/connection-name.ts';
import { InFrontContext, useInFront } from '../tabs/in-front.ts';

interface GroupLayersProps {
  readonly connectionId: string;
  readonly title: string;
  /** Names the group that is open, or the part of the list that is shown. */
  readonly narrowedTo: ReactNode;
  readonly onShowAll: () => void;
  readonly list: ReactNode;
  /** The open group, which covers the list. */
  readonly children: ReactNode;
}

export function GroupLayers({
  connectionId,
  title,
  narrowedTo,
  onShowAll,
  list,
  children,
}: GroupLayersProps): ReactNode {
  const inFront = useInFront();
  const listed = !children;
  return (
    <div className="column">
      <header className="bar group-path">
        {narrowedTo === undefined ? (
          <h2>{title}</h2>
        ) : (
          <>
            <Button variant="quiet" autoFocus onClick={onShowAll}>
              All groups
            </Button>
            <ChevronRight className="muted" />
            <h2 className="truncate prose">{narrowedTo}</h2>
          </>
        )}
        <span className="fill" />
        <span className="muted truncate">{useConnectionName(connectionId)}</span>
      </header>
      <div className="fill">
        {/* Kept while a group is shown, for its filter, order and scroll position. */}
        <div className="group-layer" inert={!listed} aria-hidden={!listed}>
          <InFrontContext value={inFront && listed}>{list}</InFrontContext>
        </div>
        {!listed && <div className="group-layer">{children}</div>}
      </div>
    </div>
  );
}
