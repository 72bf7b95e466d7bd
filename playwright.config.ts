import { defineConfig } from '@playwright/test';
import { kafkaTestsObstacle } from './scripts/kafka/jars.ts';

const KAFKA_SPECS = '**/*kafka*.spec.ts';
// `npm test` says so loudly when this is false.
const withKafka = process.env.CI === 'true' || kafkaTestsObstacle() === undefined;

export default defineConfig({
  testDir: 'e2e',
  projects: [
    {
      name: 'app',
      testMatch: '**/*.spec.ts',
      testIgnore: [KAFKA_SPECS, '**/e2e/{shipped,soak}/*'],
      outputDir: 'test-results/app',
    },
    { name: 'packaged', testMatch: '**/e2e/shipped/packaged.spec.ts', outputDir: 'test-results/packaged' },
    ...(withKafka
      ? [{ name: 'kafka', testMatch: KAFKA_SPECS, testIgnore: '**/e2e/soak/*', outputDir: 'test-results/kafka' }]
      : []),
  ],
  globalSetup: ['./scripts/electron/global-setup.ts', ...(withKafka ? ['./scripts/kafka/global-setup.ts'] : [])],
  // The specs share one broker, and one display with its focus and clipboard.
  workers: 1,
  forbidOnly: Boolean(process.env.CI),
  timeout: 120_000,
  expect: { timeout: 20_000 },
  reporter: 'list',
});
