import { APRIL, doc, f29, HISTORY, MARCH, MAY, month, note, purchases, register } from '../records.ts';
import type { RuleCases } from '../rule-cases.ts';

const claiming = (credit: number) => [HISTORY, month(MAY, 90_000, 5000, { 520: credit })];

export const cases: RuleCases = {
  clear: {
    'imports and carried credit': { parts: [HISTORY, month(MAY, 90_000, 5000, { 535: 7000 })] },
    'claimed two months late': {
      parts: [month(MARCH, 0, 3000, { 520: 0 }), month(APRIL, 0, 0), month(MAY, 0, 0, { 520: 3000 })],
    },
  },
  flagged: {
    'with history': { parts: claiming(8000), amount: 3000, says: '$8.000 − $5.000 = $3.000' },
    'without history': {
      parts: [month(MAY, 0, 5000, { 520: 8000 })],
      amount: 3000,
      class: 'contingent',
      says: 'marzo de 2026 y abril de 2026',
    },
    'in the first month of activity': {
      parts: [month(MAY, 0, 5000, { 520: 8000 })],
      profile: { startOfActivities: '2026-05-20' },
      amount: 3000,
    },
    'one rejected invoice': {
      parts: [...claiming(8000), register('purchases-claimed', MAY, [doc(3000), doc(777)])],
      amount: 3000,
      says: 'reclamadas',
    },
    'the pending invoices': {
      parts: [...claiming(8000), register('purchases-pending', MAY, [doc(1000), doc(2000)])],
      amount: 3000,
      says: 'pendientes',
    },
    'the credit notes': {
      parts: [HISTORY, purchases(MAY, doc(5000), note(700)), f29(MAY, { 520: 5000 })],
      amount: 700,
      says: 'notas de crédito',
    },
  },
  threshold: { tolerance: [{ parts: claiming(5100) }, { parts: claiming(5101), amount: 101 }] },
  missingData: {
    'an unreadable row': { parts: [register('purchases', MAY, [], { unreadableRows: 1 }), f29(MAY, { 520: 8000 })] },
  },
};
