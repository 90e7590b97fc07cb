import { APRIL, AUGUST, type Doc, doc, JULY, JUNE, MAY, note, purchases } from '../records.ts';
import type { RuleCases } from '../rule-cases.ts';

const dated = (date: string, rest: Doc = {}) => [purchases(MAY, doc(5000, { date, ...rest }))];
const closed = { endOfActivities: '2026-05-10' };
const young = { startOfActivities: '2026-07-11' };

export const cases: RuleCases = {
  clear: {
    'annulled two months on': { parts: [...dated('2026-05-11'), purchases(JULY, note(5000))], supplier: closed },
    'a factura de compra': { parts: dated('2026-05-11', { type: 46 }), supplier: closed },
    'closed long ago and open again': {
      parts: dated('2026-05-11'),
      supplier: { endOfActivities: '2015-01-01', startOfActivities: '2020-01-01' },
    },
  },
  flagged: {
    'partly annulled': {
      parts: [...dated('2026-05-11'), purchases(JUNE, note(2000))],
      supplier: closed,
      amount: 3000,
      says: 'ya descontados $2.000',
    },
    'notes too early and too late': {
      parts: [purchases(APRIL, note(5000)), ...dated('2026-05-11'), purchases(AUGUST, note(5000))],
      supplier: closed,
      amount: 5000,
    },
    'the oldest invoice is annulled first': {
      parts: [purchases(APRIL, doc(4000)), purchases(MAY, doc(5000), note(4500))],
      supplier: { endOfActivities: '2026-01-01' },
      amount: 4500,
      says: '1 factura',
    },
  },
  threshold: {
    'the day of the término de giro': [
      { parts: dated('2026-05-10'), supplier: closed },
      { parts: dated('2026-05-11'), supplier: closed, amount: 5000 },
    ],
    'two months before the start': [
      { parts: dated('2026-05-11'), supplier: young },
      { parts: dated('2026-05-10'), supplier: young, amount: 5000 },
    ],
  },
  missingData: { 'absent from the bulk list': { parts: dated('2026-05-11') } },
};
