import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

/** These run the built command line or server. */
const INTEGRATION = ['tests/{server,cli}/**/*.test.ts'];

export default defineConfig({
  resolve: { alias: { '@': fileURLToPath(new URL('.', import.meta.url)) } },
  test: {
    testTimeout: 120_000,
    hookTimeout: 180_000,
    projects: [
      { extends: true, test: { name: 'unit', include: ['tests/**/*.test.{ts,tsx}'], exclude: INTEGRATION } },
      {
        extends: true,
        test: { name: 'integration', include: INTEGRATION, globalSetup: 'tests/support/build-server.ts' },
      },
    ],
  },
});
