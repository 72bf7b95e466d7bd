import 'uplot/dist/uPlot.min.css';
import { type ReactNode, useEffectEvent, useLayoutEffect, useRef } from 'react';
import uPlot from 'uplot';
import { axisOptions, useChartZone } from './axes.ts';
import { type Extent, valueExtent, wholeExtent } from './geometry.ts';
import { paint, type Surface } from './paint.ts';
import type { Kind, Lines } from './series.ts';
import { type Spot, spotAt } from './spot.ts';

interface PlotProps {
  readonly label: string;
  readonly lines: Lines;
  readonly kind: Kind;
  readonly zoom?: Extent;
  /** The index of the window to mark. */
  readonly marked: number | undefined;
  readonly onHover: (spot: Spot | undefined) => void;
  readonly onZoom?: (zoom: Extent) => void;
  readonly onOpen?: (spot: Spot) => void;
}

/** A shorter drag, in pixels, is a click. */
const LEAST_DRAG = 5;

/** Plain arithmetic, as uPlot's own lookups are too slow to make for every point. */
function scalesOf({ scales }: uPlot, { left, top, width, height }: uPlot.BBox): Pick<Surface, 'xOf' | 'yOf'> {
  const [start, low] = [scales.x?.min ?? 0, scales.y?.min ?? 0];
  const [perMs, perUnit] = [width / ((scales.x?.max ?? 1) - start), height / ((scales.y?.max ?? 1) - low)];
  return { xOf: (time) => left + (time - start) * perMs, yOf: (value) => top + height - (value - low) * perUnit };
}

/** uPlot has the scales, the axes and the drag. It is given only the corners, and the series are painted from their arrays. */
export function Plot({ label, lines, kind, zoom, marked, onHover, onZoom, onOpen }: PlotProps): ReactNode {
  const host = useRef<HTMLDivElement>(null);
  const plot = useRef<uPlot>(undefined);
  const zone = useChartZone(lines);
  const shown = (): Extent => zoom ?? wholeExtent(lines, kind);

  const draw = useEffectEvent((self: uPlot): void => {
    const { ctx: context, bbox } = self;
    context.save();
    context.beginPath();
    context.rect(bbox.left - 3, 0, bbox.width + 6, context.canvas.height);
    context.clip();
    paint({ context, pixelRatio: uPlot.pxRatio, width: bbox.width, ...scalesOf(self, bbox) }, lines, kind, shown());
    context.restore();
  });
  const find = useEffectEvent((self: uPlot, { clientX, clientY }: MouseEvent): Spot | undefined => {
    const box = self.over.getBoundingClientRect();
    const time = self.posToVal(clientX - box.left, 'x');
    return spotAt(lines, kind, shown(), scalesOf(self, box), { x: clientX, y: clientY, time });
  });
  const isWhole = useEffectEvent((): boolean =>
    lines.series.every(({ values }) => values.every((value) => Number.isNaN(value) || Number.isInteger(value))),
  );
  const hover = useEffectEvent(onHover);
  const open = useEffectEvent((spot: Spot | undefined) => spot && onOpen?.(spot));
  const select = useEffectEvent((self: uPlot): void => {
    const { left, width } = self.select;
    self.setSelect({ left: 0, top: 0, width: 0, height: 0 }, false);
    const [min, max] = [self.posToVal(left, 'x'), self.posToVal(left + width, 'x')];
    if (width >= LEAST_DRAG) onZoom?.({ min, max: Math.max(max, min + 2 * (lines.stepMs ?? 5)) });
  });
  const zooms = onZoom !== undefined;

  useLayoutEffect(() => {
    const element = host.current;
    if (!element) return;
    const size = (): { width: number; height: number } => ({
      width: element.clientWidth,
      height: element.clientHeight,
    });
    const options: uPlot.Options = {
      ...axisOptions(zone, isWhole),
      ...size(),
      legend: { show: false },
      cursor: {
        x: false,
        y: false,
        points: { show: false },
        // By default uPlot swallows a click during which the pointer moved at all.
        drag: { x: zooms, y: false, setScale: false, dist: LEAST_DRAG, click: () => {} },
        bind: { dblclick: () => null },
      },
      scales: {
        x: { range: (_, min, max) => [min, max] },
        y: { range: (_, min, max) => uPlot.rangeNum(min, max, 0.1, true) },
      },
      series: [{}, { paths: () => null, points: { show: false } }],
      hooks: { draw: [draw], setSelect: [select] },
    };
    const created = new uPlot(options, [[], []], element);
    plot.current = created;
    let pressedAt = 0;
    created.over.addEventListener('mousemove', (event) => hover(find(created, event)));
    created.over.addEventListener('mouseleave', () => hover(undefined));
    created.over.addEventListener('mousedown', ({ clientX }) => {
      pressedAt = clientX;
    });
    created.over.addEventListener('click', (event) => {
      if (event.detail < 2 && Math.abs(event.clientX - pressedAt) < LEAST_DRAG) open(find(created, event));
    });
    const resizes = new ResizeObserver(() => created.setSize(size()));
    resizes.observe(element);
    const scheme = matchMedia('(prefers-color-scheme: dark)');
    const repaint = (): void => created.redraw();
    scheme.addEventListener('change', repaint);
    return () => {
      scheme.removeEventListener('change', repaint);
      resizes.disconnect();
      created.destroy();
    };
  }, [zone, zooms]);

  // biome-ignore lint/correctness/useExhaustiveDependencies: another zone means another plot, which has no data yet
  useLayoutEffect(() => {
    const times = zoom ?? wholeExtent(lines, kind);
    const values = valueExtent(lines, kind, times);
    plot.current?.setData([
      [times.min, times.max],
      [values.min, values.max],
    ]);
  }, [lines, kind, zoom, zone]);

  useLayoutEffect(() => {
    const over = plot.current?.over;
    const start = lines.times[marked ?? -1];
    over?.classList.toggle('marked', start !== undefined);
    if (start === undefined) return;
    const { min, max } = shown();
    const share = (time: number): string => `${Math.min(1, Math.max(0, (time - min) / (max - min))) * 100}%`;
    const half = kind === 'Bar' || kind === 'Stacked' ? (lines.stepMs ?? 0) / 2 : 0;
    over?.style.setProperty('--from', share(start - half));
    over?.style.setProperty('--to', share(lines.ends?.[marked ?? -1] ?? start + half));
  });

  return <div ref={host} className="plot" role="img" aria-label={label} />;
}
