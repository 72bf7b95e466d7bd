import 'uplot/dist/uPlot.min.css';
import { type ReactNode, useEffect, useEffectEvent, useLayoutEffect, useRef } from 'react';
import uPlot from 'uplot';
import { plotOptions } from './plot-options.ts';
import type { Lines } from './series.ts';

interface PlotProps extends Lines {
  readonly label?: string;
  readonly stepMs: number;
  readonly onHover: (index: number | undefined) => void;
}

export function Plot({
  label = 'A line for each group. The grid holds the same values.',
  times,
  lines,
  stepMs,
  onHover,
}: PlotProps): ReactNode {
  const host = useRef<HTMLDivElement>(null);
  const plot = useRef<uPlot>(undefined);
  const slots = lines.map(({ slot }) => slot).join();
  const data = (): uPlot.AlignedData => [[...times], ...lines.map(({ values }) => [...values])];

  const create = useEffectEvent((element: HTMLElement): uPlot => {
    const options = plotOptions(lines, stepMs, onHover);
    return new uPlot({ ...options, width: element.clientWidth, height: element.clientHeight }, data(), element);
  });

  // biome-ignore lint/correctness/useExhaustiveDependencies: another set of lines needs another plot
  useLayoutEffect(() => {
    const element = host.current;
    if (!element) return;
    const created = create(element);
    plot.current = created;
    const resizes = new ResizeObserver(() =>
      created.setSize({ width: element.clientWidth, height: element.clientHeight }),
    );
    resizes.observe(element);
    const scheme = matchMedia('(prefers-color-scheme: dark)');
    const repaint = (): void => created.redraw();
    scheme.addEventListener('change', repaint);
    return () => {
      scheme.removeEventListener('change', repaint);
      resizes.disconnect();
      created.destroy();
    };
  }, [slots]);

  // biome-ignore lint/correctness/useExhaustiveDependencies: new values always come with new times
  useEffect(() => plot.current?.setData(data()), [times]);

  return <div ref={host} className="plot" role="img" aria-label={label} />;
}
