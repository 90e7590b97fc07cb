import { type MonthlyTax, ON_THE_F29 } from '../../facts/scopes.ts';
import { f29Late } from './rules/f29-late.ts';
import { f29Missing } from './rules/f29-missing.ts';
import { postponedVatUnconfirmed } from './rules/postponed-vat-unconfirmed.ts';
import { siiAnnotation } from './rules/sii-annotation.ts';
import { summonsThreshold } from './rules/summons-threshold.ts';

/** The duty to file, and what the SII does about those who fail it. */
export const filing: MonthlyTax = {
  ...ON_THE_F29,
  obligation: 'returns',
  rules: [f29Missing, f29Late, postponedVatUnconfirmed, siiAnnotation, summonsThreshold],
};
