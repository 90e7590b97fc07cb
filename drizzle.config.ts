import { defineConfig } from 'drizzle-kit';

export default defineConfig({
  dialect: 'postgresql',
  casing: 'snake_case',
  schema: './server/infra/database/schema',
  out: './server/infra/database/migrations',
});
