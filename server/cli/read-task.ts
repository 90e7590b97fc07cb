import { readFile } from '../tax/intake/index.ts';

/** For the CPU pool. */
export const readOne = ({ name, bytes }: { name: string; bytes: Uint8Array }) => readFile(name, bytes);
