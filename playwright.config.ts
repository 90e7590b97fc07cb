import { defineConfig } from '@playwright/test';
import { findChromium, OFFLINE_ARGS } from './tests/support/chromium.ts';

// A Playwright internal: without it the real side panel is not among a context's pages.
process.env.PW_CHROMIUM_ATTACH_TO_OTHER = '1';

export default defineConfig({
  testDir: 'tests/e2e',
  testMatch: '**/*.spec.ts',
  timeout: 240_000,
  expect: { timeout: 30_000 },
  workers: 2,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  use: {
    locale: 'es-CL',
    timezoneId: 'America/Santiago',
    launchOptions: { executablePath: findChromium(), args: OFFLINE_ARGS },
  },
});
