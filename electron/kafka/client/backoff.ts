/** How long to wait after a failure, given how long things have been failing. */
export function backoffMillis(failingMillis: number): number {
  return Math.min(50 + failingMillis / 2, 1000);
}
