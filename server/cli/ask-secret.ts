import { text } from 'node:stream/consumers';
import password from '@inquirer/password';

/** Typed unseen on a terminal, or else the first line of standard input: never an argument, which a shell remembers. */
export const askSecret = async (message: string): Promise<string | undefined> =>
  process.stdin.isTTY
    ? password({ message }, { output: process.stderr }).catch(() => undefined)
    : (await text(process.stdin)).split(/\r?\n/)[0];
