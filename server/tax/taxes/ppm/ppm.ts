import type { TaxModule } from '../../engine/rules/tax-module.ts';
import { ppmMissing } from './rules/ppm-missing.ts';
import { ppmShortfall } from './rules/ppm-shortfall.ts';

/** Monthly advances on the income tax. Those of a missing return are not quantified, as no record has their rate. */
export const ppm: TaxModule = {
  obligation: 'other-taxes',
  rules: [ppmShortfall, ppmMissing],
};
