import { filesOf, inventTaxpayer, type TaxpayerRecipe } from '../../server/tax/invented/index.ts';
import { type Client, succeeded } from './client.ts';

export const AS_OF = '2026-12-15';

/** An invented taxpayer that left sales out of one return, with its SII files. */
export function inventedClient(seed: number, recipe: Partial<TaxpayerRecipe> = {}) {
  const taxpayer = inventTaxpayer({
    seed,
    lastPeriod: '2026-09',
    months: 3,
    faults: { 'sales-left-out': ['2026-08'] },
    ...recipe,
  });
  return { ...taxpayer, files: filesOf(taxpayer) };
}

export async function uploadAll(user: Client, files: { name: string; bytes: Uint8Array }[]) {
  const replies = [];
  for (const { name, bytes } of files) replies.push(succeeded(await user.upload(name, bytes)));
  return replies;
}

/** Adds an invented taxpayer and uploads its files. */
export async function addInventedClient(user: Client, seed: number, recipe: Partial<TaxpayerRecipe> = {}) {
  const { rut, name, files } = inventedClient(seed, recipe);
  const subject = await user.addSubject(rut, { name });
  return { subject, uploads: await uploadAll(user, files) };
}
