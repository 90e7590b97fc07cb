import { APRIL, type Codes, f29, MARCH, MAY, month } from '../records.ts';
import type { RuleCases } from '../rule-cases.ts';

const quarter = (april: Codes = {}) => [month(MARCH, 9000, 0), month(APRIL, 9000, 0, april), month(MAY, 9000, 0)];

export const cases: RuleCases = {
  clear: {
    "a haulier's": { parts: quarter({ 66: 100 }) },
    'on own fees': { parts: quarter({ 152: 100 }) },
    'suspended for a loss': { parts: quarter({ 30: 1 }) },
    'a month with no sales': { parts: [month(MARCH, 9000, 0), month(APRIL, 0, 0), month(MAY, 9000, 0)] },
  },
  flagged: { 'three months': { parts: quarter(), amount: 0, says: 'Los 3 F29' } },
  threshold: { months: [{ parts: quarter().slice(1) }, { parts: quarter(), amount: 0 }] },
  missingData: { 'no sales register': { parts: [f29(MAY)] } },
  notApplicable: { 'by its profile': { parts: quarter(), profile: { paysNoPpm: true } } },
};
