import { defineConfig } from '@playwright/test';
import base from '../../playwright.config.ts';

/** Apart from the other specs, as each takes many minutes. */
export default defineConfig({
  ...base,
  testDir: '.',
  projects: [{ name: 'soak', testMatch: '*.spec.ts', outputDir: '../../test-results/soak' }],
  globalSetup: ['../../scripts/electron/global-setup.ts', '../../scripts/kafka/global-setup.ts'],
  timeout: 3_600_000,
  expect: { timeout: 60_000 },
});
