import { OTHER } from '../../../shared/chart.ts';
import { barsWidth, type Extent, type Mark, marksOf, type Slice, sliceOf, stackAt } from './geometry.ts';
import { colourToken, type Kind, type Line, type Lines, token } from './series.ts';

/** In the canvas's own pixels. */
export interface Surface {
  readonly context: CanvasRenderingContext2D;
  readonly pixelRatio: number;
  readonly width: number;
  xOf(time: number): number;
  yOf(value: number): number;
}

const LINE_WIDTH = 1.5;
const DOT_RADIUS = 2;
/** Points get dots when each has this many pixels. */
const DOTTED_SPACE = 28;
/** Below this many pixels a mark, stroking a path is slow and shows no more than upright strokes do. */
const STROKED_SPACE = 3;
const WASH = 0.18;
const SPAN_HEIGHT = 6;

function runsOf(marks: readonly Mark[]): Mark[][] {
  const runs: Mark[][] = [];
  for (const mark of marks) {
    if (mark.joined) runs.at(-1)?.push(mark);
    else runs.push([mark]);
  }
  return runs;
}

function fillBetween({ context, yOf }: Surface, x: number, width: number, low: number, high: number, least = 1): void {
  const [top, bottom] = [Math.round(yOf(high)), Math.round(yOf(low))];
  const height = Math.max(least, bottom - top);
  context.fillRect(Math.round(x), Math.round((top + bottom - height) / 2), Math.max(1, Math.round(width)), height);
}

function paintLine(surface: Surface, marks: readonly Mark[], isDotted: boolean): void {
  const { context, yOf, pixelRatio } = surface;
  const isDense = marks.length * STROKED_SPACE > surface.width;
  const [path, dots] = [new Path2D(), new Path2D()];
  marks.forEach(({ x, first, last, low, high, joined }, at) => {
    const before = joined ? marks[at - 1] : undefined;
    if (isDense && (!before || x - before.x <= STROKED_SPACE)) {
      const [from, left] = [before?.last ?? first, before?.x ?? x - 1];
      fillBetween(surface, left + 1, x - left, Math.min(low, from), Math.max(high, from), context.lineWidth);
      path.moveTo(x, yOf(last));
      return;
    }
    if (before) path.lineTo(x, yOf(first));
    else path.moveTo(x, yOf(first));
    if (low < high) for (const value of [low, high, last]) path.lineTo(x, yOf(value));
    // A value between two gaps has no line to show it.
    if (!isDotted && (before || marks[at + 1]?.joined)) return;
    dots.moveTo(x, yOf(last));
    dots.arc(x, yOf(last), DOT_RADIUS * pixelRatio, 0, 2 * Math.PI);
  });
  context.stroke(path);
  context.fill(dots);
}

/** Down to the `floors`, which pair off with the marks, or else to zero. */
function paintWash(surface: Surface, marks: readonly Mark[], floors: readonly Mark[] | undefined, alpha: number): void {
  const { context, yOf } = surface;
  const floorRuns = floors && runsOf(floors);
  context.globalAlpha = alpha;
  runsOf(marks).forEach((run, index) => {
    const lowAt = (at: number): number => floorRuns?.[index]?.[at]?.low ?? 0;
    const pixels = run.at(-1)!.x - run[0]!.x;
    if (run.length * STROKED_SPACE > pixels) {
      run.forEach(({ x, low, high }, at) => {
        const width = (run[at + 1]?.x ?? x + 1) - x;
        fillBetween(surface, x, width, Math.min(low, lowAt(at)), Math.max(high, lowAt(at)));
      });
      return;
    }
    context.beginPath();
    for (const { x, high } of run) context.lineTo(x, yOf(high));
    for (let at = run.length - 1; at >= 0; at--) context.lineTo(run[at]!.x, yOf(lowAt(at)));
    context.fill();
  });
  context.globalAlpha = 1;
}

function paintSpans(
  surface: Surface,
  { times, ends = times }: Lines,
  { id, values }: Line,
  { to }: Slice,
  shown: Extent,
): void {
  const { context, xOf, yOf, pixelRatio } = surface;
  const height = SPAN_HEIGHT * pixelRatio;
  /** How far right each row of pixels has been painted. Sessions come by their starts. */
  const reached = new Map<number, number>();
  // Its spans are so many that, at full strength, they would drown the named ones.
  if (id === OTHER) context.fillStyle = `color-mix(in srgb, ${context.fillStyle} 35%, ${token('--surface')})`;
  for (let at = 0; at < to; at++) {
    if (Number.isNaN(values[at]) || ends[at]! < shown.min) continue;
    const y = Math.round(yOf(values[at]!));
    const left = Math.round(xOf(Math.max(times[at]!, shown.min)));
    const right = Math.max(Math.round(xOf(Math.min(ends[at]!, shown.max))), left + 3 * pixelRatio);
    if (right <= (reached.get(y) ?? 0)) continue;
    reached.set(y, right);
    context.fillRect(left, y - height / 2, right - left, height);
  }
}

/** Of the times that share a pixel, the tallest stack is drawn. */
function paintStacks(surface: Surface, lines: Lines, { from, to }: Slice): void {
  const { times, series } = lines;
  const width = barsWidth(lines, surface.xOf);
  const tallest = new Map<number, { at: number; height: number }>();
  for (let at = from; at < to; at++) {
    const x = Math.round(surface.xOf(times[at]!));
    let height = 0;
    for (const { values } of series) height += Math.abs(values[at]!) || 0;
    if (height > (tallest.get(x)?.height ?? 0)) tallest.set(x, { at, height });
  }
  const stacks = [...tallest].map(([x, { at }]) => ({ x, parts: stackAt(series, at) }));
  series.forEach((line, index) => {
    surface.context.fillStyle = token(colourToken(line));
    for (const { x, parts } of stacks) {
      const { min, max } = parts[index]!;
      if (max > min) fillBetween(surface, x - width / 2, width, min, max);
    }
  });
}

export function paint(surface: Surface, lines: Lines, kind: Kind, shown: Extent): void {
  const { context, xOf, pixelRatio } = surface;
  const slice = sliceOf(lines, shown);
  if (kind === 'Stacked') {
    paintStacks(surface, lines, slice);
    return;
  }
  const width = barsWidth(lines, xOf);
  const isDotted = (slice.to - slice.from) * DOTTED_SPACE * pixelRatio < surface.width;
  context.lineWidth = LINE_WIDTH * pixelRatio;
  context.lineJoin = 'round';
  // "Other" is last, and goes under the rest.
  for (const [index, line] of [...lines.series.entries()].reverse()) {
    context.fillStyle = context.strokeStyle = token(colourToken(line));
    if (kind === 'Spans') {
      paintSpans(surface, lines, line, slice, shown);
      continue;
    }
    const marks = marksOf(lines, line.values, slice, xOf);
    const floors = line.lows && marksOf(lines, line.lows, slice, xOf);
    if (kind === 'Bar') {
      const own = width / lines.series.length;
      marks.forEach(({ x, low, high }, at) => {
        const floor = floors?.[at]?.low;
        const left = x - width / 2 + index * own;
        fillBetween(
          surface,
          left,
          own > 4 ? own - 1 : own,
          floor ?? Math.min(0, low),
          floors ? high : Math.max(0, high),
          2,
        );
      });
      continue;
    }
    // Areas lie over one another, and many at full strength would turn grey.
    if (floors || kind === 'Area')
      paintWash(surface, marks, floors, floors ? WASH : WASH / Math.sqrt(lines.series.length));
    paintLine(surface, marks, isDotted);
    if (floors) paintLine(surface, floors, isDotted);
  }
}
