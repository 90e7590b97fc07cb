import { zipSync } from 'fflate';
import { filesOf, inventTaxpayer, type TaxpayerRecipe } from '../../server/tax/invented/index.ts';
import { type Client, succeeded } from './client.ts';
import { monthsAgo, TODAY } from './clock.ts';

export { monthsAgo, TODAY };

type Recipe = Partial<TaxpayerRecipe> & { seed: number };

/** Four months whose returns have all fallen due. */
export const invented = (recipe: Recipe) =>
  inventTaxpayer({ lastPeriod: monthsAgo(2), months: 4, today: TODAY, ...recipe });

export async function uploadInvented(client: Client, recipe: Recipe) {
  const files = filesOf(invented(recipe)).map(({ name, bytes }) => [name, bytes]);
  return succeeded(await client.upload('archivos.zip', zipSync(Object.fromEntries(files))));
}

/** Adds an invented taxpayer with its files, and gives the subject. */
export async function addInvented(client: Client, recipe: Recipe) {
  const { rut, name } = invented(recipe);
  const subject = await client.addSubject(rut, { name });
  await uploadInvented(client, recipe);
  return subject;
}

/** A recipe whose F29s leave sales out, so that tax is owed. */
export const owing = (seed: number, recipe: Partial<TaxpayerRecipe> = {}): Recipe => ({
  seed,
  faults: { 'sales-left-out': [monthsAgo(4), monthsAgo(3)] },
  ...recipe,
});

/** A recipe with some 200 findings. */
export const riddled = (seed: number): Recipe => ({
  seed,
  months: 36,
  faults: Object.fromEntries(
    [
      'sales-left-out',
      'credit-overclaimed',
      'filed-late',
      'ppm-shortfall',
      'repeated-invoice',
      'stale-credit',
      'wrong-rate',
    ].map((fault) => [fault, 'always']),
  ),
});
