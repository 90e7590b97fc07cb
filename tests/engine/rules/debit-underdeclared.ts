import { doc, f29, MAY, month, sales, summary } from '../records.ts';
import type { RuleCases } from '../rule-cases.ts';

const many = (declared: number) => [sales(MAY, ...Array(150).fill(doc(1000))), f29(MAY, { 502: declared })];

export const cases: RuleCases = {
  clear: {
    'sold for others': {
      parts: [sales(MAY, doc(9000, { thirdPartyVat: 9000 })), f29(MAY, { 502: 9000, 818: 9000, 538: 0, 89: 0 })],
    },
    'the commission of a liquidación that it issued': {
      parts: [
        sales(MAY, doc(9000, { type: 43, settlementIssuer: 76_900_101, commissionVat: 900 })),
        f29(MAY, { 501: 900 }),
      ],
    },
    'a guía': { parts: [sales(MAY, doc(9000, { type: 52 })), f29(MAY)] },
    'IVA retained by the buyer': {
      parts: [sales(MAY, doc(5000), doc(9000, { type: 46, retainedVat: 9000 })), f29(MAY, { 502: 5000 })],
    },
  },
  flagged: {
    'invoices left out': {
      parts: [month(MAY, 900_000, 0, { 502: 650_000 })],
      amount: 250_000,
      says: '$900.000 − $650.000 = $250.000',
    },
    'boletas left out': {
      parts: [month(MAY, 9000, 0), summary(MAY, [{}, { type: 39, vat: 4000 }])],
      amount: 4000,
      says: 'El código 111 dice $0 y el registro suma $4.000 en boleta electrónica (tipo 39)',
    },
    'with a liquidación': { parts: [sales(MAY, doc(9000, { type: 43 })), f29(MAY)], amount: 9000, class: 'contingent' },
    "with third parties' IVA": {
      parts: [sales(MAY, doc(9000, { thirdPartyVat: 10 })), f29(MAY)],
      amount: 8990,
      class: 'contingent',
    },
  },
  threshold: {
    '100 pesos': [
      { parts: [month(MAY, 1100, 0, { 502: 1000 })] },
      { parts: [month(MAY, 1101, 0, { 502: 1000 })], amount: 101 },
    ],
    'a peso a document': [{ parts: many(149_850) }, { parts: many(149_849), amount: 151 }],
  },
  missingData: {
    'no return': { parts: [sales(MAY, doc(9000))] },
    'no sales': { parts: [f29(MAY)] },
    'a return in doubt': { parts: [sales(MAY, doc(9000)), f29(MAY, {}, { doubt: 'No cuadra.' })] },
  },
  notApplicable: { 'a missing return': { parts: [month(MAY, 9000, 0, 'none')] } },
};
