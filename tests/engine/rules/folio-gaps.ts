import { APRIL, doc, JUNE, MARCH, MAY, note, purchases, register, sales } from '../records.ts';
import type { RuleCases } from '../rule-cases.ts';

const numbered = (period: string, ...folios: number[]) => sales(period, ...folios.map((folio) => doc(190, { folio })));

export const cases: RuleCases = {
  clear: {
    'out of order, and each type apart': {
      parts: [sales(MAY, doc(1, { folio: 8 }), note(1, { folio: 90 }), doc(1, { folio: 7 }))],
    },
    'filled by the next month': { parts: [numbered(MAY, 1, 3), numbered(JUNE, 2)] },
    'across a month not in hand': { parts: [numbered(MARCH, 1), numbered(MAY, 40)] },
    "purchases, and buyers' facturas de compra": {
      parts: [purchases(MAY, doc(1), doc(1)), sales(MAY, doc(1, { type: 46 }), doc(1, { type: 46 }))],
    },
  },
  flagged: { 'between months': { parts: [numbered(APRIL, 1, 2), numbered(MAY, 6)], amount: 0, says: 'folios 3 a 5' } },
  threshold: {
    'one folio': [{ parts: [numbered(MAY, 1, 2)] }, { parts: [numbered(MAY, 1, 3)], amount: 0, says: 'folio 2' }],
  },
  missingData: { 'an unreadable row': { parts: [register('sales', MAY, [doc(1), doc(1)], { unreadableRows: 1 })] } },
};
