import { doc, JUNE, MAY, note, sales, YEAR } from '../records.ts';
import type { RuleCases } from '../rule-cases.ts';

const year = (net: number) => YEAR.map((period) => sales(period, doc(19_000), note(100, { net })));
const reversed = (issued: string, undone: string) => [
  sales(MAY, doc(1900, { date: issued })),
  sales(JUNE, note(1900, { date: undone })),
];

export const cases: RuleCases = {
  clear: { 'a few notes': { parts: year(2000) } },
  flagged: { 'a third of the sales': { parts: year(33_000), amount: 1200, says: '33%' } },
  threshold: {
    '15%': [{ parts: year(15_000) }, { parts: year(15_001), amount: 1200 }],
    'the last five days': [
      { parts: reversed('2026-05-26', '2026-06-02') },
      { parts: reversed('2026-05-27', '2026-06-02'), amount: 1900 },
    ],
    'ten days on': [
      { parts: reversed('2026-05-31', '2026-06-11') },
      { parts: reversed('2026-05-31', '2026-06-10'), amount: 1900 },
    ],
  },
  missingData: { 'too few months': { parts: [sales(MAY, doc(1900), note(1900))] } },
};
