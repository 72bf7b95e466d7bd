import { type CSSProperties, type KeyboardEvent, type PointerEvent, type ReactNode, useState } from 'react';
import type { Volume } from '../../../shared/browse.ts';
import { counted } from '../../../shared/wording.ts';
import { formatShortTime, formatTime } from '../../lib/format.ts';
import { type Brush, brushCount, brushTimes, extentOf, shareBefore, type Times } from './volume.ts';

const MINUTE = 60_000;

interface VolumePlotProps {
  readonly volume: Volume;
  /** The range that is being shown. */
  readonly chosen?: Times;
  readonly onSeek: (times: Times) => void;
  readonly onZoom: (times: Times | undefined) => void;
}

export function VolumePlot({ volume, chosen, onSeek, onZoom }: VolumePlotProps): ReactNode {
  const { edges, counts } = volume;
  const [brush, setBrush] = useState<Brush>();
  const [dragging, setDragging] = useState(false);
  const last = counts.length - 1;
  const tallest = Math.max(1, ...counts);
  const extent = extentOf(volume);
  const clamp = (bucket: number): number => Math.min(last, Math.max(0, bucket));

  const bucketAt = ({ clientX, currentTarget }: PointerEvent): number => {
    const { left, width } = currentTarget.getBoundingClientRect();
    const time = extent.from + ((clientX - left) / width) * (extent.to - extent.from);
    return clamp(edges.findLastIndex((edge) => edge <= time));
  };
  const moveTo = (head: number, extend: boolean): void =>
    setBrush({ anchor: extend && brush ? brush.anchor : head, head });
  const drop = (): void => {
    setDragging(false);
    setBrush(undefined);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const current = brush ?? { anchor: last, head: last };
    const heads: Record<string, number> = {
      ArrowLeft: current.head - 1,
      ArrowRight: current.head + 1,
      PageDown: current.head - 10,
      PageUp: current.head + 10,
      Home: 0,
      End: last,
    };
    const head = heads[event.key];
    if (event.ctrlKey || event.metaKey) return;
    if (head !== undefined) setBrush({ anchor: event.shiftKey ? current.anchor : clamp(head), head: clamp(head) });
    else if (event.key === 'Enter') onSeek(brushTimes(volume, current));
    else if (event.key === '+' || event.key === '=') onZoom(brushTimes(volume, current));
    else if (event.key === '-') onZoom(undefined);
    else if (event.key === 'Escape') drop();
    else return;
    event.preventDefault();
  };

  const band = ({ from, to }: Times): CSSProperties => ({
    left: `min(${shareBefore(volume, from) * 100}%, 100% - 3px)`,
    right: `${100 - shareBefore(volume, to) * 100}%`,
  });
  const label = (time: number): string =>
    extent.to - extent.from > MINUTE ? formatTime(time).slice(0, 19) : formatShortTime(time);
  const brushed = brush && brushTimes(volume, brush);
  const readout =
    brush &&
    brushed &&
    `${label(brushed.from)} to ${label(brushed.to)} · ${counted(brushCount(volume, brush), 'offset')}`;
  return (
    <div className="fill">
      <div
        className="volume-plot"
        role="slider"
        tabIndex={0}
        aria-label="Volume over time"
        aria-description="Arrows move, with Shift to select. Enter shows those records. Plus zooms in and minus out."
        aria-valuemin={0}
        aria-valuemax={last}
        aria-valuenow={brush?.head ?? last}
        aria-valuetext={readout}
        onPointerDown={(event) => {
          if (event.button !== 0) return;
          event.currentTarget.setPointerCapture(event.pointerId);
          setDragging(true);
          moveTo(bucketAt(event), false);
        }}
        onPointerMove={(event) => moveTo(bucketAt(event), dragging)}
        onPointerUp={() => {
          if (dragging && brushed) onSeek(brushed);
          drop();
        }}
        onPointerLeave={drop}
        onFocus={({ target }) => target.matches(':focus-visible') && moveTo(last, false)}
        onBlur={drop}
        onKeyDown={onKeyDown}
      >
        {chosen && chosen.to > extent.from && Number.isFinite(chosen.from) && (
          <span className="volume-chosen" style={band(chosen)} />
        )}
        {[...counts.entries()].map(([bucket, count]) => {
          const times = brushTimes(volume, { anchor: bucket, head: bucket });
          const inside = !chosen || (times.to > chosen.from && times.from < chosen.to);
          const height = `max(2px, ${(count / tallest) * 100}%)`;
          return (
            count > 0 && (
              <span key={bucket} className="volume-bar" data-inside={inside} style={{ ...band(times), height }} />
            )
          );
        })}
        {brushed && <span className="volume-brush" style={band(brushed)} />}
      </div>
      <div className="volume-axis">
        {!readout && <span>{label(extent.from)}</span>}
        <span className="fill truncate" data-readout={Boolean(readout)}>
          {readout ?? `${counted(brushCount(volume, { anchor: 0, head: last }), 'offset')} · drag to seek`}
        </span>
        {!readout && <span>{label(extent.to)}</span>}
      </div>
    </div>
  );
}
