/** Takes the place of `../thread-program.ts` under Vitest, where nothing has been built. */
export const THREAD_PROGRAM = new URL('./thread-from-source.mjs', import.meta.url);
