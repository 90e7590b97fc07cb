import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { DEFAULT_CLOCK } from './clock.ts';
import { eventually } from './eventually.ts';

export const SERENO = fileURLToPath(new URL('../../dist/server/cli/main.js', import.meta.url));

const running = new Set<ReturnType<typeof spawn>>();
process.on('exit', () => {
  for (const child of running) child.kill('SIGKILL');
});

/** The built command line, with none of the developer's own settings. An undefined value unsets a variable. */
export function spawnSereno(args: string[], env: Record<string, string | undefined> = {}, main = SERENO) {
  const inherited = Object.entries(process.env).filter(([name]) => !/^(SERENO_|DATABASE_URL$|HOST$|PORT$)/.test(name));
  const child = spawn(process.execPath, [main, ...args], {
    env: { ...Object.fromEntries(inherited), SERENO_SOURCES: 'off', ...DEFAULT_CLOCK, ...env },
  });
  running.add(child);
  const output = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr'])
    child[stream].setEncoding('utf8').on('data', (text) => {
      output[stream] += text;
    });
  const exited = once(child, 'close').then(([status]) => {
    running.delete(child);
    return { status: status as number | null, ...output };
  });
  return {
    child,
    exited,
    logs: () => output.stdout + output.stderr,
    /** Gives the first match of `pattern` in what it prints, and fails if it exits first. */
    printed: (pattern: RegExp) =>
      eventually(() => {
        const match = pattern.exec(output.stdout);
        if (!match && !running.has(child)) throw new Error(`sereno ${args.join(' ')} exited:\n${output.stderr}`);
        return match;
      }, 170_000),
    signal(signal: NodeJS.Signals) {
      child.kill(signal);
      return exited;
    },
  };
}

/** Runs a command to its end, and gives `{status, stdout, stderr}`. */
export function runSereno(args: string[], env: Record<string, string | undefined> = {}, input = '') {
  const { child, exited } = spawnSereno(args, env);
  child.stdin.on('error', () => {}).end(input);
  return exited;
}

/** Windows has no way to send a process a signal that it can catch. */
export const CAN_SIGNAL = process.platform !== 'win32';
