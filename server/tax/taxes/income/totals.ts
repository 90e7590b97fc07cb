import { periodOf } from '../../../../lib/domain/calendar-date.ts';
import { signOf } from '../../../../lib/domain/document-types.ts';
import { addMonths, formatPeriod, type Period, periodYear } from '../../../../lib/domain/period.ts';
import { formatDecimal, formatPesos } from '../../../../lib/domain/pesos.ts';
import { listed } from '../../engine/evidence.ts';
import { valueIn } from '../../engine/form.ts';
import type { Facts } from '../../facts/facts.ts';
import { declaresReceipts, type FiledReturn, originalFilingDate } from '../../facts/filings.ts';
import type { Month } from '../../facts/month.ts';
import { indexed, ufInPesos, yearEndFactor } from '../../forms/f22/rates.ts';
import type { Batch } from '../../forms/f29/batch.ts';
import { sums } from '../../forms/f29/lines.ts';
import { ownSales } from '../../forms/f29/measures.ts';
import type { Parameters } from '../../parameters/parameters.ts';
import { sum } from '../../rounding.ts';
import { type Year, yearOf, yearsOf } from './years.ts';

/** The return declares boletas, which the register in hand does not show. */
export const hidesReceipts = ({ sales, declared }: Month): boolean =>
  !!sales && !sales.receiptsSeen && !!declared && declaresReceipts(declared);

const isAsset = ({ category }: Batch): boolean => category === 'fixed-asset';

/** Own sales, and those of fixed assets. */
export const incomeIn = (batch: Batch): number =>
  signOf(batch.type) * ownSales(isAsset(batch) ? { ...batch, category: 'business' } : batch);

/** IVA that gives no credit is a cost (SII FAQ 001.140.1225). */
const costIn = (batch: Batch): number => signOf(batch.type) * (batch.net + batch.exempt + batch.nonRecoverableVat);

export const purchasesIn = (batch: Batch): number => (isAsset(batch) ? 0 : costIn(batch));

export const assetsIn = (batch: Batch): number => (isAsset(batch) ? costIn(batch) : 0);

export interface PpmPayment {
  pesos: number;
  paidIn: Period;
  /** In thousandths. */
  factor: number;
  indexed: number;
  filed: FiledReturn;
}

/** A month's PPM as its last return states it. What a correction added was paid with that correction. */
export function ppmPayments({ period, returns, declared, deadline }: Month, parameters: Parameters): PpmPayment[] {
  if (!declared) return [];
  const readable = returns.filter(({ doubt }) => !doubt);
  const originalOn = originalFilingDate(returns);
  const firstPaidIn = originalOn && originalOn > deadline ? periodOf(originalOn) : addMonths(period, 1);
  let counted = 0;
  return readable.flatMap((filed, index) => {
    const kept = Math.min(...readable.slice(index).map((each) => valueIn(each, sums.anyPpm)));
    const pesos = kept - counted;
    counted = kept;
    const paidIn = index > 0 && filed.filedOn ? periodOf(filed.filedOn) : firstPaidIn;
    const factor = yearEndFactor(paidIn, periodYear(period), parameters);
    return pesos > 0 ? [{ pesos, paidIn, factor, indexed: indexed(pesos, factor), filed }] : [];
  });
}

export const ppmEvidence = (payments: readonly PpmPayment[]) =>
  listed(
    payments.map(({ pesos, paidIn, factor, indexed, filed }) => ({
      kind: 'note',
      file: filed.origin.name,
      line: null,
      period: filed.period,
      text: `PPM de ${formatPeriod(filed.period)}, pagado en ${formatPeriod(paidIn)}: ${formatPesos(pesos)} × ${formatDecimal(factor / 1000, 3)}`,
      amount: indexed,
    })),
  );

/** Own sales of the months in hand, up to one of them. They are all of them only if none is `lacking`. */
export function ownSalesOf({ months }: Year, through = '9999') {
  const own = months.filter(({ period }) => period <= through);
  return {
    pesos: sum(own, ({ month }) => month?.sales?.ownSales ?? 0),
    lacking: own.filter(({ month }) => !month?.sales || hidesReceipts(month)),
  };
}

export const inUf = (pesos: number, { year, parameters }: Year): number =>
  (pesos * 1000) / ufInPesos(1000, year, parameters);

/** A year and those of the two before it in which there were activities, with their own sales in UF. */
export function lastThreeYears(facts: Facts, { year }: Year) {
  return [year - 2, year - 1, year]
    .map((each) => yearsOf(facts).find((known) => known.year === each) ?? yearOf(facts, each))
    .filter(({ months }) => months.length > 0)
    .map((each) => {
      const { pesos, lacking } = ownSalesOf(each);
      return { year: each, pesos, uf: inUf(pesos, each), lacking };
    });
}
