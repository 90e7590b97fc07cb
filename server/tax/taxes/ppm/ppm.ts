import type { TaxModule } from '../../engine/rules/tax-module.ts';
import { ppmMissing } from './rules/ppm-missing.ts';
import { ppmShortfall } from './rules/ppm-shortfall.ts';

/** Monthly advances on the income tax. */
export const ppm: TaxModule = {
  obligation: 'other-taxes',
  rules: [ppmShortfall, ppmMissing],
};
