import { parseArgs } from 'node:util';
import { Refusal } from '../infra/refusal.ts';

export function soleArgument(args: string[], what: string): string {
  const [value, ...extra] = parseArgs({ args, allowPositionals: true }).positionals;
  if (!value || extra.length > 0) throw new Refusal(400, 'usage', `Indica ${what}, y nada más.`);
  return value;
}
