import { dayOfPeriod, periodOf } from '../../../lib/domain/calendar-date.ts';
import { addMonths } from '../../../lib/domain/period.ts';
import { rutFromBody } from '../../../lib/domain/rut.ts';
import { type Doc, type Month, sum, type TypeTotal } from '../oracle/model.ts';
import type { Dice } from './dice.ts';

export const SUPPLIERS = [1, 2, 3, 4, 5].map((index) => rutFromBody(77_400_000 + index));
export const TAXPAYER_BODY = 76_400_000;
const CUSTOMER = rutFromBody(77_500_001);

function invoice(dice: Dice, period: string, row: number, rut: string, size: number): Doc {
  const net = dice.integer(1000, size);
  return {
    ...{ type: 33, rut, folio: Number(period.replace('-', '')) * 1000 + row, exempt: 0, net },
    ...{ date: dayOfPeriod(period, dice.pick(1, 14, 15, 16, 28)), vat: Math.round(net * 0.19) },
    ...{ commonUseVat: 0, nonRecoverableVat: 0, retainedVat: 0, thirdPartyVat: 0 },
    ...{ referenceType: 0, referenceFolio: '' },
  };
}

const taxesOn = (dice: Dice, { net }: Doc) => [
  { code: dice.pick(24, 26, 271, 18, 19, 28), amount: Math.round(net / 8) },
];

const rateError = (dice: Dice, { net }: Doc) => dice.near(Math.max(100, Math.floor(net / 1000))) * dice.pick(1, -1);

/** Now and then enough documents for their count to be the tolerance. */
const countOf = (dice: Dice) => (dice.chance(0.01) ? dice.integer(101, 110) : dice.integer(0, 5));

export function salesOf(dice: Dice, period: string, earlier: Month[], size: number): Doc[] {
  const citable = earlier.flatMap((month) => month.sales?.documents ?? []).filter(({ type }) => type === 33);
  return Array.from({ length: countOf(dice) }, (_, row) => {
    const doc = invoice(dice, period, row, CUSTOMER, size);
    if (dice.chance(0.15) && citable.length > 0) {
      const cited = dice.pick(citable[0], dice.pick(...citable));
      const lateVat = dice.chance(0.15) ? doc.vat : 0;
      return {
        ...doc,
        type: 61,
        referenceType: 33,
        referenceFolio: String(cited.folio),
        lateVat,
        taxes: cited.taxes && taxesOn(dice, doc),
      };
    }
    if (dice.chance(0.2)) return { ...doc, type: dice.pick(34, 34, 110, 112), exempt: doc.net, net: 0, vat: 0 };
    if (dice.chance(0.08)) return { ...doc, retainedVat: dice.pick(doc.vat, Math.floor(doc.vat / 2)) };
    if (dice.chance(0.03)) return { ...doc, thirdPartyVat: doc.vat };
    if (dice.chance(0.04)) {
      const commission = { commissionNet: Math.round(doc.net / 10), commissionVat: Math.round(doc.vat / 10) };
      const settlementIssuer = dice.pick(0, TAXPAYER_BODY, 77_500_001);
      return { ...doc, ...commission, type: 43, settlementIssuer, thirdPartyVat: dice.pick(0, doc.vat) };
    }
    if (dice.chance(0.04)) return { ...doc, saleCategory: 4 };
    if (dice.chance(0.15)) return { ...doc, taxes: taxesOn(dice, doc) };
    if (dice.fault(0.05)) return { ...doc, vat: Math.max(0, doc.vat + rateError(dice, doc)) };
    return { ...doc, type: dice.pick(33, 33, 33, 30, 56) };
  });
}

export function purchasesOf(dice: Dice, period: string, earlier: Month[], size: number): Doc[] {
  const documents = Array.from({ length: countOf(dice) }, (_, row) => {
    const doc = invoice(dice, period, row, dice.pick(...SUPPLIERS), size);
    doc.type = dice.pick(33, 33, 33, 33, 33, 30, 61, 61, 56, 46, 914);
    if (doc.type === 46) return { ...doc, retainedVat: dice.pick(doc.vat, doc.vat, Math.floor(doc.vat / 2)) };
    if (dice.fault(0.12)) doc.date = `${addMonths(periodOf(doc.date), -dice.integer(1, 4))}${doc.date.slice(7)}`;
    if (dice.fault(0.06)) doc.vat = Math.max(0, doc.vat + rateError(dice, doc));
    if (dice.chance(0.1)) return { ...doc, taxes: taxesOn(dice, doc) };
    if (dice.chance(0.08)) return { ...doc, vat: 0, commonUseVat: doc.vat };
    return dice.chance(0.05) ? { ...doc, vat: 0, nonRecoverableVat: doc.vat } : doc;
  });
  const repeatable = earlier.flatMap((month) => month.purchases?.documents ?? []);
  return dice.fault(0.12) && repeatable.length > 0 ? [...documents, { ...dice.pick(...repeatable) }] : documents;
}

export function summaryOf(dice: Dice, sales: Doc[], size: number): TypeTotal[] {
  const rows = [...new Set(sales.map(({ type }) => type))].map((type) => {
    const own = sales.filter((doc) => doc.type === type);
    const total = (amount: 'exempt' | 'net' | 'vat') => sum(own, (doc) => doc[amount]);
    return { type, count: own.length, exempt: total('exempt'), net: total('net'), vat: total('vat') };
  });
  if (rows.length > 0 && dice.fault(0.03)) rows[0].count++;
  const net = dice.integer(1000, size);
  return [...rows, { type: dice.pick(39, 48), count: 300, exempt: 0, net, vat: Math.round(net * 0.19) }];
}
