import { type MonthlyTax, ON_THE_F29 } from '../../facts/scopes.ts';
import { ppmMissing } from './rules/ppm-missing.ts';
import { ppmShortfall } from './rules/ppm-shortfall.ts';

/** Monthly advances on the income tax. */
export const ppm: MonthlyTax = {
  ...ON_THE_F29,
  obligation: 'other-taxes',
  rules: [ppmShortfall, ppmMissing],
};
