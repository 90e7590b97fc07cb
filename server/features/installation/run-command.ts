import { fork } from 'node:child_process';
import { once } from 'node:events';
import { Refusal } from '../../infra/refusal.ts';

const UNUSABLE_INPUT = 2;

/** Runs `sereno` in a process of its own, which gives back the several hundred megabytes that a backup or a list takes. */
export async function runCommand<Message>(
  args: string[],
  onMessage: (message: Message) => void = () => {},
): Promise<string> {
  const child = fork(new URL('../../cli/main.js', import.meta.url), args, { stdio: ['ignore', 'pipe', 'pipe', 'ipc'] });
  const end = () => child.kill();
  const printed = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr'] as const)
    child[stream]?.setEncoding('utf8').on('data', (text) => {
      printed[stream] += text;
    });
  process.once('exit', end);
  child.on('message', (message) => onMessage(message as Message));
  const [status] = await once(child, 'close').finally(() => process.off('exit', end));
  if (status === 0) return printed.stdout + printed.stderr;
  throw status === UNUSABLE_INPUT ? new Refusal(422, 'refused', printed.stderr.trim()) : new Error(printed.stderr);
}
