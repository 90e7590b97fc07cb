import { createInterface } from 'node:readline';
import { Writable } from 'node:stream';

/** One line of standard input. On a terminal it is asked for, and not shown as it is typed. */
export async function readHiddenLine(prompt: string): Promise<string> {
  const terminal = Boolean(process.stdin.isTTY);
  const output = new Writable({ write: (_chunk, _encoding, done) => done() });
  const lines = createInterface({ input: process.stdin, output, terminal, historySize: 0 });
  if (terminal) process.stderr.write(prompt);
  const line = await new Promise<string>((resolve) => lines.once('line', resolve).once('close', () => resolve('')));
  lines.close();
  if (terminal) process.stderr.write('\n');
  return line;
}
