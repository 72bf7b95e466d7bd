import { defineConfig } from '@playwright/test';
import base from '../../playwright.config.ts';

/** Apart from the other specs, as it needs a package registry and no broker. */
export default defineConfig({
  ...base,
  testDir: '.',
  projects: [{ name: 'install', testMatch: 'install.spec.ts', outputDir: '../../test-results/install' }],
  globalSetup: '../../scripts/electron/global-setup.ts',
  timeout: 300_000,
});
