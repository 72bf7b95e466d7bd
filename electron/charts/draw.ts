import type { Drawing } from '../../shared/calls/charts.ts';
import { type ChartData, type Combine, DEFAULT_TOP, OTHER, type Points } from '../../shared/chart.ts';
import { LIMITS } from '../../shared/limits.ts';
import type { ResultShape } from '../../shared/result.ts';
import { firstPassing } from '../../shared/search.ts';
import { compareKeys } from '../results/key-order.ts';
import type { ResultSnapshot } from '../runs/served-result.ts';
import { choose, seriesId, seriesLabel } from './choice.ts';
import { readSamples, type Samples } from './samples.ts';
import { stepOf } from './step.ts';

/** A drawn series keeps its place until another is this much larger, so that near equals do not flicker. */
const INCUMBENT_ADVANTAGE = 1.25;
const LEFT_OUT = -1;

interface Axis extends Pick<Points, 'times' | 'ends'> {
  /** Each sample's index in `times`. */
  readonly places: Int32Array;
}

function windowAxis(samples: Samples): Axis {
  const distinct = samples.times.toSorted().filter((time, index, all) => time !== all[index - 1]);
  const times = distinct.slice(-LIMITS.chartWindows.max);
  const places = new Int32Array(samples.times.length);
  let at = 0;
  samples.times.forEach((time, index) => {
    // Most results come in the order of their times.
    if (times[at] !== time) at = times[at + 1] === time ? at + 1 : firstPassing(times, (each) => each >= time);
    places[index] = times[at] === time ? at : LEFT_OUT;
  });
  return { times, places };
}

function sessionAxis({ times }: Samples, ends: Float64Array): Axis {
  const order = [...times.keys()].sort((one, other) => times[one]! - times[other]!).slice(-LIMITS.chartWindows.max);
  const places = new Int32Array(times.length).fill(LEFT_OUT);
  for (const [at, index] of order.entries()) places[index] = at;
  const inOrder = (all: Float64Array): Float64Array => Float64Array.from(order, (index) => all[index]!);
  return { times: inOrder(times), ends: inOrder(ends), places };
}

/** Of what adds up, those with the largest totals, and otherwise those with the highest peaks. In key order. */
function rank(
  samples: Samples,
  { places }: Axis,
  combine: Combine,
  { top = DEFAULT_TOP, drawn = [] }: Drawing,
): { largest: number[]; otherGroups: number } {
  const { groups, values, groupKeys } = samples;
  const sizes = new Float64Array(groupKeys.length).fill(LEFT_OUT);
  places.forEach((place, index) => {
    if (place === LEFT_OUT) return;
    const [size, value] = [Math.max(sizes[groups[index]!]!, 0), Math.abs(values[index]!) || 0];
    sizes[groups[index]!] = combine === 'sum' ? size + value : Math.max(size, value);
  });
  const bar = sizes.toSorted().at(-top) ?? 0;
  const contenders: { group: number; size: number }[] = [];
  let groupCount = 0;
  sizes.forEach((size, group) => {
    if (size === LEFT_OUT) return;
    groupCount++;
    if (size * INCUMBENT_ADVANTAGE < bar) return;
    const isDrawn = drawn.length > 0 && drawn.includes(seriesId(groupKeys[group]!));
    contenders.push({ group, size: isDrawn ? size * INCUMBENT_ADVANTAGE : size });
  });
  const largest = contenders.sort((one, other) => other.size - one.size).slice(0, top);
  return {
    largest: largest.map(({ group }) => group).sort((one, other) => compareKeys(groupKeys[one]!, groupKeys[other]!)),
    otherGroups: groupCount - largest.length,
  };
}

/** One series as it is filled. */
class Fold {
  readonly values: Float64Array;
  lows: Float64Array | undefined;
  merged = false;
  private readonly combine: Combine;

  constructor(length: number, combine: Combine) {
    this.values = new Float64Array(length).fill(Number.NaN);
    this.combine = combine;
  }

  add(at: number, value: number): void {
    const { values, combine } = this;
    const earlier = values[at]!;
    if (Number.isNaN(earlier)) {
      values[at] = value;
      if (this.lows) this.lows[at] = value;
      return;
    }
    this.merged = true;
    if (combine === 'range') {
      this.lows ??= values.slice();
      this.lows[at] = Math.min(this.lows[at]!, value);
    }
    values[at] = combine === 'sum' ? earlier + value : (combine === 'min' ? Math.min : Math.max)(earlier, value);
  }
}

export async function drawChart(
  snapshot: ResultSnapshot,
  shape: ResultShape | undefined,
  drawing: Drawing,
  signal: AbortSignal,
): Promise<ChartData> {
  const choice = choose(shape, snapshot.columns, drawing);
  const { combine, measure } = choice;
  const samples = await readSamples(snapshot, choice, signal);
  const window = shape?.kind === 'table' ? shape.window : undefined;
  const { ends } = samples;
  const sizeMs = (ends && ends[0]! - samples.times[0]!) || undefined;
  const areSessions = window?.session || ends?.some((end, index) => end - samples.times[index]! !== (sizeMs ?? 0));
  const axis = ends && areSessions ? sessionAxis(samples, ends) : windowAxis(samples);
  const { largest, otherGroups } = rank(samples, axis, combine, drawing);

  const named = largest.map((group) => samples.groupKeys[group]!);
  const names = named.map((key) => ({ id: seriesId(key), label: seriesLabel(key) || measure.name }));
  if (otherGroups > 0) names.push({ id: OTHER, label: 'Other' });
  const folds = names.map(() => new Fold(axis.times.length, combine));
  const foldOf = new Uint8Array(samples.groupKeys.length).fill(largest.length);
  for (const [at, group] of largest.entries()) foldOf[group] = at;
  let placed = 0;
  axis.places.forEach((place, index) => {
    if (place === LEFT_OUT) return;
    placed++;
    const value = samples.values[index]!;
    if (!Number.isNaN(value)) folds[foldOf[samples.groups[index]!]!]!.add(place, value);
  });
  return {
    times: axis.times,
    ends: axis.ends,
    stepMs: axis.ends ? undefined : (window?.advanceMs ?? stepOf(axis.times, sizeMs)),
    series: folds.map(({ values, lows }, at) => ({ ...names[at]!, values, lows })),
    measure: measure.name,
    groupBy: choice.groups.map(({ name }) => name),
    combine,
    otherGroups,
    merged: folds.slice(0, largest.length).some(({ merged }) => merged),
    omittedRows: snapshot.rowCount - placed,
  };
}
