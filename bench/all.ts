import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';

// Runs every benchmark, or those named as arguments, one at a time and each in a process of its own.

const wanted = process.argv.slice(2);
const names = readdirSync('bench').flatMap((file) => /^(.+)\.bench\.ts$/.exec(file)?.[1] ?? []);

for (const name of names.filter((each) => wanted.length === 0 || wanted.includes(each))) {
  console.log(`\n== ${name}`);
  const { status } = spawnSync(process.execPath, [...process.execArgv, `bench/${name}.bench.ts`], { stdio: 'inherit' });
  if (status !== 0) process.exitCode = 1;
}
