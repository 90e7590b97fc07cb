import { type Doc, doc, MAY, note, purchases } from '../records.ts';
import type { RuleCases } from '../rule-cases.ts';

const marked = (issuerMark: number, ...more: Doc[]) => [purchases(MAY, doc(5000, { issuerMark }), ...more)];

export const cases: RuleCases = {
  clear: {
    'fetched and unmarked': { parts: marked(1) },
    'looked up, with no alerts': { parts: marked(0), supplier: { graveAlerts: [] } },
  },
  flagged: {
    'marked in the register': { parts: marked(2), amount: 5000 },
    'a grave alert': {
      parts: marked(0),
      supplier: { graveAlerts: ['No ubicado'] },
      amount: 5000,
      says: '«No ubicado»',
    },
  },
  threshold: {
    'annulled to the last peso': [{ parts: marked(2, note(5000)) }, { parts: marked(2, note(4999)), amount: 1 }],
  },
  missingData: { 'known only from files and the bulk list': { parts: marked(0), supplier: {} } },
};
