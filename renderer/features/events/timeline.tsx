import { ArrowDown, ArrowUp } from 'lucide-react';
import { type CSSProperties, type KeyboardEvent, type ReactNode, useEffect, useId, useRef, useState } from 'react';
import type { Row } from '../../../shared/result.ts';
import { counted } from '../../../shared/wording.ts';
import { isShortcut } from '../../lib/commands.ts';
import { Banner } from '../../ui/banner.tsx';
import { Button } from '../../ui/button.tsx';
import type { StreamRun } from '../runs/store.ts';
import { useInFront } from '../tabs/in-front.ts';
import { eventText, linkFlags } from './event-columns.ts';
import { homeOf, TimelineRow } from './timeline-row.tsx';
import { keyRange, useRows } from './use-rows.ts';
import { ROW_HEIGHT, useHeight, useScroller } from './use-scroller.ts';
import { openingKey } from './view-start.ts';

const CONTEXT_ROWS = 4;

interface TimelineProps {
  readonly run: StreamRun;
  readonly selected: number | undefined;
  readonly onSelect: (key: number) => void;
  readonly onInspect: () => void;
  readonly onCopy: (key: number) => void;
  /** To an end of the stream that has not been loaded. */
  readonly onJump: (to: 'start' | 'end') => void;
}

/** In characters. Columns only widen, so that they hold still while rows go by. */
function useWidths(rows: readonly Row[], stream: string): CSSProperties {
  const widths = useRef({ revision: 1, type: 8, home: 0 }).current;
  for (const row of rows) {
    const flag = linkFlags(row)[0]?.label.length;
    widths.revision = Math.max(widths.revision, Math.min(10, eventText(row, 'Revision').length));
    widths.type = Math.max(widths.type, Math.min(34, eventText(row, 'Type').length + (flag ? flag + 2 : 0)));
    widths.home = Math.max(widths.home, Math.min(28, homeOf(row, stream).length));
  }
  return Object.fromEntries(Object.entries(widths).map(([name, width]) => [`--${name}`, width]));
}

export function Timeline({ run, selected, onSelect, onInspect, onCopy, onJump }: TimelineProps): ReactNode {
  const { newestFirst, stream } = run.request;
  const { columns, rowCount, events } = run.status;
  const id = useId();
  const element = useRef<HTMLDivElement>(null);
  const height = useHeight(element);
  const span = height / ROW_HEIGHT;
  const [first, end] = keyRange(run);
  const range = Math.max(0, rowCount - span);
  const clamp = (key: number, low = first, high = end): number => Math.max(low, Math.min(high - span, key));
  const newest = newestFirst ? -first : end;

  // The key at the top of the view. Without one, the view keeps to the newest events.
  const [parked, setParked] = useState<{ top: number; newest?: number } | undefined>(() => {
    const key = selected ?? openingKey(run.request);
    return key === undefined ? undefined : { top: key - CONTEXT_ROWS };
  });
  const wantedTop = clamp(parked?.top ?? (newestFirst ? first : end));
  const page = useRows(run, Math.floor(wantedTop), Math.ceil(wantedTop + span), useInFront() && height > 0);
  // Rows that keep coming are shown once they are here, so that the view never blanks.
  const top = parked ? wantedTop : clamp(wantedTop, page.firstKey, page.firstKey + page.rows.length);
  const widths = useWidths(page.rows, stream);

  const park = (key: number): void => {
    const seen = events?.newer === 'ended' ? newest : undefined;
    setParked((before) => ({ top: clamp(key), newest: before?.newest ?? seen }));
  };
  const scrollRange = useScroller(element, wantedTop - first, range, (offset) => {
    const atNewest = newestFirst ? offset <= 0 : offset >= range;
    if (atNewest && events?.newer === 'ended') setParked(undefined);
    else park(first + offset);
  });
  const select = (wanted: number): void => {
    const key = Math.max(first, Math.min(end - 1, wanted));
    park(Math.min(key, Math.max(top, key + 1 - span)));
    onSelect(key);
  };
  useEffect(() => {
    if (document.activeElement === document.body) element.current?.focus();
  }, []);

  const onKeyDown = (event: KeyboardEvent): void => {
    const screen = Math.max(1, Math.floor(span) - 1);
    const step = { ArrowDown: 1, ArrowUp: -1, PageDown: screen, PageUp: -screen }[event.key];
    if (step !== undefined) {
      select(selected === undefined ? (step > 0 ? Math.ceil(top) : Math.floor(top + span) - 1) : selected + step);
    } else if (event.key === 'Home' || event.key === 'End') {
      const side = (event.key === 'Home') === Boolean(newestFirst) ? 'newer' : 'older';
      if (events?.[side] === 'ended') select(event.key === 'Home' ? first : end);
      else onJump(side === 'older' ? 'start' : 'end');
    } else if (event.key === 'Enter') onInspect();
    else if (isShortcut(event.nativeEvent, 'copy') && selected !== undefined) onCopy(selected);
    else return;
    event.preventDefault();
  };

  const rowAt = (key: number): Row | undefined => page.rows[key - page.firstKey];
  const from = Math.floor(top);
  const keys = Array.from({ length: Math.min(end, Math.ceil(top + span)) - from }, (_, at) => from + at);
  const unseen = newest - (parked?.newest ?? newest);
  return (
    <div className="column">
      {page.error && <Banner tone="error" {...page.error} />}
      <div className="fill timeline-frame">
        <div
          ref={element}
          className="timeline"
          role="listbox"
          aria-label="Timeline"
          aria-activedescendant={selected === undefined ? undefined : `${id}${selected}`}
          tabIndex={0}
          style={widths}
          onKeyDown={onKeyDown}
        >
          <div className="timeline-window" style={{ height }}>
            {keys.map((key) => {
              const row = rowAt(key);
              return (
                // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the list has the focus and the keys
                <div
                  key={key}
                  id={`${id}${key}`}
                  className="timeline-row"
                  role="option"
                  aria-selected={key === selected}
                  aria-posinset={key - first + 1}
                  aria-setsize={rowCount}
                  style={{ top: Math.round((key - top) * ROW_HEIGHT), height: ROW_HEIGHT }}
                  onClick={() => select(key)}
                  onDoubleClick={onInspect}
                >
                  {row && (
                    <TimelineRow row={row} previous={rowAt(newestFirst ? key + 1 : key - 1)} {...{ stream, columns }} />
                  )}
                </div>
              );
            })}
          </div>
          <div style={{ height: scrollRange }} />
        </div>
        {unseen > 0 && range > 0 && (
          <Button
            className="new-rows figures"
            variant="primary"
            icon={newestFirst ? ArrowUp : ArrowDown}
            onClick={() => setParked(undefined)}
          >
            {counted(unseen, 'new event')}
          </Button>
        )}
      </div>
    </div>
  );
}
