/** fast-check's settings for a `*.fuzz.test.ts`: `runs` from a fixed seed, or in `npm run fuzz` many more from a new one. */
export function fuzzing(runs: number) {
  const { RIFFLE_FUZZ_SEED = '1', RIFFLE_FUZZ_TIMES = '1' } = process.env;
  return { seed: Number(RIFFLE_FUZZ_SEED), numRuns: runs * Number(RIFFLE_FUZZ_TIMES) };
}
