/** When a frame was drawn, and when the newest record in it was produced. */
export interface Frame {
  readonly drawnAt: number;
  readonly newest: number;
}

/**
 * For each millisecond of a steady stream, how long its records took to reach the screen: until the first frame that
 * shows them or later ones. So the wait between two frames counts, and not only the age of what a frame shows.
 */
export function delaysOf(frames: readonly Frame[]): number[] {
  const delays: number[] = [];
  let produced = (frames[0]?.newest ?? 0) + 1;
  for (const { drawnAt, newest } of frames) {
    for (; produced <= newest; produced++) delays.push(drawnAt - produced);
  }
  return delays;
}
