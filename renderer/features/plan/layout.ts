import type { PlanNode } from '../../../shared/run.ts';

/** In steps of one card. A `column` may be fractional, to centre a join under its inputs. */
export interface Place {
  readonly row: number;
  readonly column: number;
}

type Step = Pick<PlanNode, 'id' | 'inputs'>;

/** Each step lies just above the first that it feeds, so a late source is drawn beside its join. */
function heightsOf(plan: readonly Step[]): Map<number, number> {
  const heights = new Map<number, number>();
  for (const { id, inputs } of plan.toReversed()) {
    const height = heights.get(id) ?? 0;
    heights.set(id, height);
    for (const input of inputs) heights.set(input, Math.max(heights.get(input) ?? 0, height + 1));
  }
  return heights;
}

/** Sources at the top, the result at the bottom, and no two steps overlapping. */
export function layOut(plan: readonly Step[]): Map<number, Place> {
  const heights = heightsOf(plan);
  const top = Math.max(...heights.values());
  const places = new Map<number, Place>();
  const firstFree = new Map<number, number>();
  let sources = 0;
  const inputsOf = new Map(plan.map(({ id, inputs }) => [id, inputs]));
  // From the result upwards, so that all that feeds a join's left side lies on its left.
  const place = (id: number): number => {
    const known = places.get(id);
    if (known) return known.column;
    const row = top - (heights.get(id) ?? 0);
    const above = inputsOf.get(id)?.map(place) ?? [];
    const wanted = above.length > 0 ? (Math.min(...above) + Math.max(...above)) / 2 : sources++;
    const column = Math.max(wanted, firstFree.get(row) ?? 0);
    firstFree.set(row, column + 1);
    places.set(id, { row, column });
    return column;
  };
  for (const { id } of plan.toReversed()) place(id);
  return places;
}
