import { checked } from '../../engine/unchecked.ts';
import { type MonthlyTax, ON_THE_F29 } from '../../facts/scopes.ts';
import { f29 } from '../../forms/f29/lines.ts';
import { ppmMissing } from './rules/ppm-missing.ts';
import { ppmShortfall } from './rules/ppm-shortfall.ts';

/** Monthly advances on the income tax. */
export const ppm: MonthlyTax = {
  ...ON_THE_F29,
  obligation: 'other-taxes',
  rules: [ppmShortfall, ppmMissing],
  sections: [f29.ppm.section],
  backing: () => checked(f29.ppm),
};
