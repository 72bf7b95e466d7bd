import { defineConfig } from 'vitest/config';

const ROOTS = '{bench,e2e,electron,renderer,scripts,shared}';
const KAFKA_TESTS = `${ROOTS}/**/*.kafka.test.ts`;
/** These mock no module, so they can share what they load, which takes longer than most of them do. */
const PURE_TESTS = '{shared,electron/engine,electron/serdes,electron/language,electron/promote}/**/*.test.ts';
/** Datalog's thread runs a built file, which tests do without. */
const alias = { './thread-program.ts': './testing/thread-program.ts' };
const UNIT = { alias, maxWorkers: '100%', testTimeout: 30_000 };

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          name: 'unit',
          include: [`${ROOTS}/**/*.test.{ts,tsx}`],
          exclude: [KAFKA_TESTS, PURE_TESTS],
          ...UNIT,
        },
      },
      { test: { name: 'pure', include: [PURE_TESTS], exclude: [KAFKA_TESTS], isolate: false, ...UNIT } },
      {
        test: {
          name: 'kafka',
          alias,
          include: [KAFKA_TESTS],
          globalSetup: 'scripts/kafka/global-setup.ts',
          // Some tests assert that the broker gained no topic or group, which a neighbour would upset.
          fileParallelism: false,
          testTimeout: 60_000,
          hookTimeout: 120_000,
        },
      },
    ],
  },
});
