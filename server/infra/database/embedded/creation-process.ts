import fs from 'node:fs';
import { join } from 'node:path';
import { PGlite } from '@electric-sql/pglite';

// Builds the database beside its place and then moves it in, so that an interrupted first start leaves no half.

const [, , folder = ''] = process.argv;
const staged = `${folder}.new`;

fs.rmSync(staged, { recursive: true, force: true });
// Small buffers lower initdb's peak of memory. The database sets its own when it opens.
await (await PGlite.create(staged, { initDbStartParams: ['--set', 'shared_buffers=8MB'] })).close();
for (const name of fs.readdirSync(staged, { recursive: true, encoding: 'utf8' })) {
  if (!fs.statSync(join(staged, name)).isFile()) continue;
  const descriptor = fs.openSync(join(staged, name), 'r+');
  fs.fsyncSync(descriptor);
  fs.closeSync(descriptor);
}
fs.renameSync(staged, folder);
