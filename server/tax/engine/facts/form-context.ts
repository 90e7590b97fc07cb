import { f29, valueIn } from '../../forms/f29/lines.ts';
import type { FormContext } from '../../forms/f29/measures.ts';
import { taxedShareOf } from './exempt-share.ts';
import type { Facts } from './facts.ts';
import { declaredDebit } from './filings.ts';
import type { Month } from './month.ts';

/** By its registers, or by its return where they are not in hand. */
export const hasTaxedOrExportSales = ({ sales, declared }: Month): boolean =>
  sales
    ? sales.ownSales > sales.exemptSales
    : !!declared && declaredDebit(declared, true) + valueIn(declared, f29.exports) > 0;

/** What the form's lines need to know of a month beyond its documents. Its own return plays no part. */
export function formContextOf(month: Month, { months }: Pick<Facts, 'months'>): FormContext {
  const soFar = [...months.filter(({ period }) => period < month.period), { ...month, declared: null }];
  return {
    period: month.period,
    taxedShare: taxedShareOf(month.exemptShare),
    takesCredit: soFar.some(hasTaxedOrExportSales) || !soFar.some(({ sales }) => sales?.exemptSales),
    chargesIla: soFar.some(({ sales, declared }) => sales?.ila || (declared && valueIn(declared, f29.ilaDebits))),
  };
}
