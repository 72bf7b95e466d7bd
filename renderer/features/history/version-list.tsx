import { useVirtualizer } from '@tanstack/react-virtual';
import { type CSSProperties, type KeyboardEvent, type ReactNode, useEffect, useId, useMemo, useRef } from 'react';
import { VERSIONS_PER_CALL, type Version } from '../../../shared/calls/history.ts';
import type { Reply } from '../../../shared/ipc.ts';
import { groupDigits } from '../../../shared/wording.ts';
import { formatTime, timeZone } from '../../lib/format.ts';
import { useLatest } from '../../lib/use-latest.ts';
import { Banner } from '../../ui/banner.tsx';
import { ChangeSummary } from './change-summary.tsx';

const ROW_HEIGHT = 26;
const STEP = VERSIONS_PER_CALL / 5;
const MIN_POSITION_LENGTH = 12;
const CHARACTER_WIDTH = 7;
const PAGE_ROWS = 15;

export interface VersionsWanted {
  readonly runId: string;
  readonly start: number;
  readonly count: number;
  readonly whole: boolean;
  /** A version that is found in another partition moves those after it. */
  readonly versions: number;
}

export function askVersions({ runId, start, count, whole }: VersionsWanted): Promise<Reply<readonly Version[]>> {
  return window.riffle.call('history.versions', { runId, start, count, whole });
}

interface VersionListProps {
  readonly runId: string;
  readonly versions: number;
  readonly own: number | undefined;
  readonly selected: number | undefined;
  readonly onSelect: (index: number) => void;
}

export function VersionList({ runId, versions, own, selected, onSelect }: VersionListProps): ReactNode {
  const id = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const virtualizer = useVirtualizer({
    count: versions,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 4,
  });
  const items = virtualizer.getVirtualItems();
  const start = Math.max(0, Math.floor((items[0]?.index ?? 0) / STEP) - 1) * STEP;
  const wanted = useMemo(
    () => ({ runId, start, count: VERSIONS_PER_CALL, whole: false, versions }),
    [runId, start, versions],
  );
  const page = useLatest(wanted, askVersions);
  const versionAt = (index: number): Version | undefined =>
    page?.answer.ok ? page.answer.value[index - page.question.start] : undefined;

  const loaded = page?.answer.ok ? page.answer.value : [];
  const widths = {
    '--time-width': loaded.some(({ timestamp }) => timestamp !== null) ? '172px' : '0px',
    '--position-width': `${Math.max(MIN_POSITION_LENGTH, ...loaded.map(({ position }) => position.length)) * CHARACTER_WIDTH}px`,
  };

  useEffect(() => scroller.current?.focus(), []);
  useEffect(() => {
    if (selected === undefined) return;
    const isNear = virtualizer.getVirtualItems().some(({ index }) => index === selected);
    virtualizer.scrollToIndex(selected, { align: isNear ? 'auto' : 'center' });
  }, [selected, virtualizer]);

  const onKeyDown = (event: KeyboardEvent): void => {
    const steps = {
      ArrowUp: -1,
      ArrowDown: 1,
      PageUp: -PAGE_ROWS,
      PageDown: PAGE_ROWS,
      Home: -versions,
      End: versions,
    };
    const step = steps[event.key as keyof typeof steps];
    if (step === undefined) return;
    event.preventDefault();
    onSelect(Math.max(0, Math.min(versions - 1, (selected ?? 0) + step)));
  };

  return (
    <div className="column versions" style={widths as CSSProperties}>
      {page?.answer.ok === false && <Banner tone="error" {...page.answer.error} />}
      <div className="version version-heading" aria-hidden>
        <span>#</span>
        <span>
          Time <small>{timeZone()}</small>
        </span>
        <span>Position</span>
        <span>What changed</span>
      </div>
      <div
        ref={scroller}
        className="fill version-rows"
        role="listbox"
        aria-label="Versions"
        aria-activedescendant={selected === undefined ? undefined : `${id}-${selected}`}
        tabIndex={0}
        onKeyDown={onKeyDown}
      >
        <div style={{ height: virtualizer.getTotalSize() }}>
          {items.map(({ index, start: top }) => {
            const [before, version] = [versionAt(index - 1), versionAt(index)];
            return (
              <div
                key={index}
                id={`${id}-${index}`}
                className="version"
                role="option"
                tabIndex={-1}
                aria-selected={index === selected}
                aria-current={index === own}
                aria-posinset={index + 1}
                aria-setsize={versions}
                title={index === own ? 'The record that you chose' : undefined}
                style={{ top, height: ROW_HEIGHT }}
                onMouseDown={(event) => {
                  // The list keeps the focus, so that it outlasts a row.
                  event.preventDefault();
                  scroller.current?.focus();
                  onSelect(index);
                }}
              >
                <span className="muted">{groupDigits(index + 1)}</span>
                <span>{typeof version?.timestamp === 'number' && formatTime(version.timestamp)}</span>
                <span className="muted truncate" title={version?.position}>
                  {version?.position}
                </span>
                <span className="truncate">
                  {version && (before || index === 0) && <ChangeSummary before={before} version={version} />}
                </span>
              </div>
            );
          })}
        </div>
      </div>
    </div>
  );
}
