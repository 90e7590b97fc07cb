import { MAY, month, sales } from '../records.ts';
import type { RuleCases } from '../rule-cases.ts';

// It falls due with July's return, on 20 August.
const parts = [month(MAY, 9000, 0, { 89: 0, 91: 0, 755: 9000, 756: 1 })];

export const cases: RuleCases = {
  clear: { 'on its last day': { parts, asOf: '2026-08-20' } },
  flagged: { 'long past': { parts, amount: 9000, says: '20-08-2026' } },
  threshold: {
    'its date': [
      { parts, asOf: '2026-08-20' },
      { parts, asOf: '2026-08-21', amount: 9000 },
    ],
  },
  missingData: { 'no return': { parts: [sales(MAY)] } },
  notApplicable: { 'nothing postponed': { parts: [month(MAY, 9000, 0)] } },
};
