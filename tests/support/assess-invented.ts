import { type AssessOptions, assess, buildParameters } from '../../server/tax/index.ts';
import { partsOf, readFile } from '../../server/tax/intake/index.ts';
import { identityOf, inventFiles, type TaxpayerRecipe } from '../../server/tax/invented/index.ts';

/** An invented taxpayer's files, through the real readers and engine. Any problem in reading them throws. */
export async function assessInvented(recipe: TaxpayerRecipe, asOf: string, options: AssessOptions = {}) {
  const { rut } = identityOf(recipe);
  const parts = [];
  for (const { name, bytes } of inventFiles(recipe)) {
    const reading = await readFile(name, bytes);
    const read = reading.ok === false ? reading : partsOf(reading, { rut });
    if (read.ok === false || reading.problems.length > 0)
      throw new Error(`${name}: ${read.message ?? reading.problems[0].message}`);
    const origin = { id: name, name, channel: 'file', obtainedOn: null };
    parts.push(...read.taxpayers[0].parts.map((part) => ({ ...part, origin })));
  }
  return assess({ rut, profile: {}, parts, suppliers: new Map() }, asOf, buildParameters(), options);
}
