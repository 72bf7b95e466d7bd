import { defineConfig } from 'vitest/config';

const ROOTS = '{bench,e2e,electron,renderer,scripts,shared}';
const KAFKA_TESTS = `${ROOTS}/**/*.kafka.test.ts`;
/** Datalog's thread runs a built file, which tests do without. */
const alias = { './thread-program.ts': './testing/thread-program.ts' };

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          name: 'unit',
          alias,
          include: [`${ROOTS}/**/*.test.{ts,tsx}`],
          exclude: [KAFKA_TESTS],
          testTimeout: 30_000,
        },
      },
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
