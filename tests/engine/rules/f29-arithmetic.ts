import { type Codes, f29, MAY } from '../records.ts';
import type { RuleCases } from '../rule-cases.ts';

const owing = (codes: Codes) => [f29(MAY, { 502: 9000, 520: 4000, ...codes })];

export const cases: RuleCases = {
  clear: { 'IVA postponed': { parts: owing({ 89: 0, 755: 5000 }) } },
  flagged: {
    'training credit above the PPM': {
      parts: [f29(MAY, { 502: 90_000, 62: 1000, 721: 5000, 723: 5000 })],
      amount: 4000,
      says: 'capacitación',
    },
    'too little tax': { parts: owing({ 89: 2000 }), amount: 3000 },
    'the larger of two differences': { parts: owing({ 89: 2000, 77: 7000 }), amount: 7000 },
  },
  threshold: {
    'code 89': [{ parts: owing({ 89: 4900 }) }, { parts: owing({ 89: 4899 }), amount: 101 }],
    'code 77': [{ parts: owing({ 77: 100 }) }, { parts: owing({ 77: 101 }), amount: 101 }],
  },
  missingData: { 'a return that may be misread': { parts: [f29(MAY, { 502: 9000, 89: 0 }, { doubt: 'No cuadra.' })] } },
};
