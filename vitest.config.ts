import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

/** These run the built command line or server. */
const INTEGRATION = ['tests/{server,cli}/**/*.test.ts'];

/** These leave no state behind, so they share the loaded engine. */
const PURE = ['tests/{engine,invented,parsers,records,reference,reports}/**/*.test.ts'];

export default defineConfig({
  resolve: { alias: { '@': fileURLToPath(new URL('.', import.meta.url)) } },
  test: {
    testTimeout: 120_000,
    hookTimeout: 180_000,
    tags: [
      { name: 'slow', description: 'Takes over some five seconds, so `npm test` leaves it to `npm run test:slow`' },
    ],
    projects: [
      { extends: true, test: { name: 'pure', include: PURE, isolate: false } },
      {
        extends: true,
        test: { name: 'unit', include: ['tests/**/*.test.{ts,tsx}'], exclude: [...PURE, ...INTEGRATION] },
      },
      {
        extends: true,
        test: { name: 'integration', include: INTEGRATION, globalSetup: 'tests/support/build-server.ts' },
      },
    ],
  },
});
