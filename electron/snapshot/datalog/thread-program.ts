/** Where the build puts `datalog-thread.ts`. */
export const THREAD_PROGRAM = new URL('./datalog-thread.js', import.meta.url);
