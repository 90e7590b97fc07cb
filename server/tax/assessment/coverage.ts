import type { Assessment, MonthlyVat, PeriodCoverage } from '../../../lib/contracts/assessment.ts';
import { BOOK_LABELS } from '../../../lib/domain/books.ts';
import { valueIn } from '../engine/form.ts';
import type { Facts } from '../facts/facts.ts';
import { declaredCredit, declaredDebit, declaresReceipts } from '../facts/filings.ts';
import { isReconciled, type Month } from '../facts/month.ts';
import { f29 } from '../forms/f29/lines.ts';
import { vatRateOf } from '../parameters/parameters.ts';
import { sum } from '../rounding.ts';
import { withheldOf } from '../taxes/withholding/facts.ts';

function notesOn(month: Month): string[] {
  const { books, sales, declared } = month;
  const notes = [...books.sales.flaws, ...books.purchases.flaws, ...(books.sales.summary ? [] : books.receipts.flaws)];
  notes.push(...Object.values(withheldOf(month).withheldFlaws).flat());
  for (const book of ['sales', 'purchases'] as const)
    if (books[book].standsIn)
      notes.push(`${BOOK_LABELS[book]}: se usó el libro del contribuyente, porque falta el registro del SII.`);
  const doubt = month.returns.at(-1)?.doubt;
  if (doubt) notes.push(`El F29 puede estar mal leído y no se usa. ${doubt}`);
  if (sales && !sales.receiptsSeen && declared && declaresReceipts(declared))
    notes.push('Las boletas declaradas no se compararon: falta el resumen de ventas.');
  if (month.f29 === 'not-required')
    notes.push('Segunda categoría, sin retenciones ni PPM a la vista: no corresponde F29.');
  else if (month.asksCategory) notes.push('Solo debe este F29 si es de primera categoría: indícalo en su ficha.');
  else if (month.exemptFromFiling) notes.push('Mes fuera de la actividad del contribuyente: no corresponde F29.');
  else if (month.notYetDue) notes.push('El F29 aún no vence.');
  return notes;
}

export const coverageOf = (month: Month): PeriodCoverage => ({
  period: month.period,
  sales: month.sales !== null,
  purchases: month.purchases !== null,
  fees: withheldOf(month).fees !== null,
  payroll: withheldOf(month).payroll !== null,
  f29: month.f29,
  reconciled: isReconciled(month),
  notes: notesOn(month),
});

export const monthlyVatOf = ({ period, sales, purchases, declared, f29 }: Month): MonthlyVat => ({
  period,
  registeredDebit: sales?.registeredDebit ?? null,
  declaredDebit: declared && declaredDebit(declared, sales?.receiptsSeen ?? true),
  registeredCredit: purchases && purchases.registeredCredit + (f29 === 'filed' ? 0 : purchases.importsCredit),
  declaredCredit: declared && declaredCredit(declared),
  netSales: sales?.netSales ?? null,
});

/** The taxpayer's size: its mean sales over the last twelve months known, from the register or else the return. */
export function meanMonthlySales({ months, parameters }: Facts): number {
  const known = months
    .flatMap(({ period, sales, declared }) => {
      if (sales) return sales.netSales;
      return declared ? (100 * valueIn(declared, f29.totalDebits)) / vatRateOf(period, parameters) : [];
    })
    .slice(-12);
  return sum(known, (sales) => sales) / Math.max(1, known.length);
}

/** The sales detail and the purchases in REGISTRO. */
export const documentCount = ({ months }: Facts): number =>
  sum(months, ({ books }) =>
    sum([...books.sales.sheets, ...books.purchases.sheets], ({ documents }) => documents.count),
  );

export const inputsOf = ({ parts }: Facts): Assessment['inputs'] =>
  [...new Map(parts.map(({ origin }) => [origin.id, origin])).values()]
    .map(({ id, name, channel, obtainedOn }) => ({ id, name, channel, obtainedOn }))
    .sort((a, b) => (`${a.name} ${a.id}` < `${b.name} ${b.id}` ? -1 : 1));
