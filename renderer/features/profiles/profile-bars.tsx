import { type KeyboardEvent, type ReactNode, useState } from 'react';
import type { Histogram, Numeric } from '../../../shared/calls/profiles.ts';
import { counted } from '../../../shared/wording.ts';
import { edgeText, spanText } from './wording.ts';

interface ProfileBarsProps {
  readonly histogram: Histogram;
  readonly onChoose: (from: Numeric, to: Numeric) => void;
}

function moveFocus({ key, currentTarget }: KeyboardEvent): void {
  const next = { ArrowLeft: currentTarget.previousElementSibling, ArrowRight: currentTarget.nextElementSibling }[key];
  if (next instanceof HTMLElement) next.focus();
}

export function ProfileBars({ histogram: { scale, edges, counts }, onChoose }: ProfileBarsProps): ReactNode {
  const [pointed, setPointed] = useState<number>();
  const most = Math.max(...counts);
  const edge = (at: number): Numeric => edges[at] as Numeric;
  const span = (bar: number): string => spanText(edge(bar), edge(bar + 1), scale);
  const count = pointed === undefined ? undefined : counts[pointed];
  return (
    <section aria-label="Histogram">
      <h3 className="caption">
        Histogram <span className="profile-aside figures">{count !== undefined && counted(count, 'row')}</span>
      </h3>
      <div className="profile-bars" onPointerLeave={() => setPointed(undefined)}>
        {[...counts.entries()].map(([bar, rows]) => (
          <button
            key={bar}
            type="button"
            aria-label={`${span(bar)}: ${counted(rows, 'row')}`}
            title={span(bar)}
            tabIndex={bar === 0 ? 0 : -1}
            aria-disabled={rows === 0}
            onClick={() => rows > 0 && onChoose(edge(bar), edge(bar + 1))}
            onKeyDown={moveFocus}
            onPointerEnter={() => setPointed(bar)}
            onFocus={() => setPointed(bar)}
            onBlur={() => setPointed(undefined)}
          >
            {rows > 0 && <span style={{ height: `${(100 * rows) / most}%` }} />}
          </button>
        ))}
      </div>
      <p className="profile-axis muted figures">
        {pointed !== undefined && count !== undefined ? (
          <span className="truncate">{span(pointed)}</span>
        ) : (
          <>
            <span className="truncate">{edgeText(edge(0), scale)}</span>
            <span className="truncate">{edgeText(edge(counts.length), scale)}</span>
          </>
        )}
      </p>
    </section>
  );
}
