import { defineConfig } from 'vitest/config';

const ROOTS = '{bench,e2e,electron,renderer,scripts,shared}';
const KAFKA_TESTS = `${ROOTS}/**/*.kafka.test.ts`;
/** These mock a module or fill the window's stores. All others share what they load, which takes longer than most of them do. */
const ISOLATED_TESTS = [
  '{electron/app,renderer}/**/*.test.{ts,tsx}',
  'electron/produce/resend/resends.test.ts',
  'electron/snapshot/store/store.test.ts',
];
/** Datalog's thread runs a built file, which tests do without. */
const alias = { './thread-program.ts': './testing/thread-program.ts' };
const UNIT = { alias, maxWorkers: '100%', testTimeout: 30_000, unstubEnvs: true, restoreMocks: true };

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          name: 'unit',
          include: [`${ROOTS}/**/*.test.ts`],
          exclude: [KAFKA_TESTS, ...ISOLATED_TESTS],
          isolate: false,
          ...UNIT,
        },
      },
      { test: { name: 'isolated', include: ISOLATED_TESTS, exclude: [KAFKA_TESTS], ...UNIT } },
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
