import type { Evidence } from '../../../../lib/contracts/finding.ts';
import { type CalendarDate, formatDate, periodOf } from '../../../../lib/domain/calendar-date.ts';
import { formatCount, formatPesos } from '../../../../lib/domain/pesos.ts';
import { formatRut } from '../../../../lib/domain/rut.ts';
import { type EvidenceList, listed } from '../../engine/evidence.ts';
import { derived } from '../../engine/tax-module.ts';
import type { Month } from '../../facts/month.ts';
import { type FeeAmounts, type FeesPart, feeSums, ownWithheldIn } from '../../records/fees/part.ts';
import type { Sourced } from '../../records/parts.ts';
import type { PayrollPart } from '../../records/payroll/part.ts';

export interface MonthFees extends FeeAmounts {
  reports: Sourced<FeesPart>[];
}

/** What a month's records say was withheld from other people's income. */
export interface Withheld {
  /** Null unless the report of boletas received is in hand, and neither it nor that of boletas de terceros is partial. */
  fees: MonthFees | null;
  /** Null unless the book is whole. */
  payroll: Sourced<PayrollPart> | null;
  /** The PPM that it owes on its own boletas. Null unless the report of those issued is whole. */
  ownFees: { due: number; report: Sourced<FeesPart> } | null;
  /** Why one in hand is partial, in Spanish. */
  withheldFlaws: Record<'fees' | 'payroll' | 'fees-issued', string[]>;
}

const FEE_BOOK_LABELS = {
  'fees-received': 'Boletas de honorarios',
  'fees-third-party': 'Boletas de terceros',
  'fees-issued': 'Boletas emitidas',
};

function flawOf({ book, period, partial, origin }: Sourced<FeesPart>, asOf: CalendarDate): string[] {
  const early = periodOf(origin.obtainedOn ?? asOf) <= period;
  const flaw = partial ?? (early && 'el informe se obtuvo antes de que terminara el mes');
  return flaw ? [`${FEE_BOOK_LABELS[book]} incompletas: ${flaw}.`] : [];
}

export const withheldOf = derived(({ parts, asOf }: Month): Withheld => {
  const reports = parts
    .filter((part) => part.kind === 'fees')
    .filter(({ book }) => book !== 'fees-issued')
    .sort((a, b) => a.book.localeCompare(b.book));
  const feeFlaws = reports.flatMap((report) => flawOf(report, asOf));
  const whole = feeFlaws.length === 0 && reports.some(({ book }) => book === 'fees-received');
  const issued = parts.filter((part) => part.kind === 'fees').find(({ book }) => book === 'fees-issued');
  const issuedFlaws = issued ? flawOf(issued, asOf) : [];
  const payroll = parts.find((part) => part.kind === 'payroll');
  const unreadable = payroll?.unreadableRows ?? 0;
  const payrollFlaw = `Libro de Remuneraciones incompleto: hay ${formatCount(unreadable, 'fila')} por revisar.`;
  return {
    fees: whole ? { ...feeSums(reports.flatMap(({ receipts }) => receipts)), reports } : null,
    payroll: payroll && unreadable === 0 ? payroll : null,
    ownFees: issued && issuedFlaws.length === 0 ? { due: ownWithheldIn(issued.receipts), report: issued } : null,
    withheldFlaws: { fees: feeFlaws, 'fees-issued': issuedFlaws, payroll: unreadable > 0 ? [payrollFlaw] : [] },
  };
});

const receiptsOf = ({ book, period, receipts, origin }: Sourced<FeesPart>): Evidence[] =>
  receipts
    .map((receipt) => (book === 'fees-issued' ? { ...receipt, withheld: receipt.ownWithheld ?? 0 } : receipt))
    .filter(({ annulled, withheld }) => !annulled && withheld > 0)
    .sort((a, b) => b.withheld - a.withheld || a.folio - b.folio)
    .map(({ line, folio, date, rut, name, gross, withheld }) => ({
      kind: 'note',
      file: origin.name,
      line: origin.channel === 'file' ? line : null,
      period,
      text:
        `Boleta de ${book === 'fees-third-party' ? 'terceros' : 'honorarios'} ${folio} del ${formatDate(date)}, ` +
        `${[name, formatRut(rut)].filter(Boolean).join(', ')}: retención sobre ${formatPesos(gross)}`,
      amount: withheld,
    }));

/** A month's boletas that withheld something, the largest first. */
export const feeEvidence = (month: Month): EvidenceList =>
  listed(withheldOf(month).fees?.reports.flatMap(receiptsOf) ?? []);

export function ownFeeEvidence(month: Month): EvidenceList {
  const { ownFees } = withheldOf(month);
  return listed(ownFees ? receiptsOf(ownFees.report) : []);
}

export function payrollEvidence(month: Month): EvidenceList {
  const { payroll } = withheldOf(month);
  if (!payroll) return listed([]);
  const { period, workers, tax, loan, origin } = payroll;
  const text = `Libro de ${formatCount(workers, 'trabajador', 'trabajadores')}: ${formatPesos(tax)} de impuesto único y ${formatPesos(loan)} del préstamo solidario`;
  return listed([{ kind: 'note', file: origin.name, line: null, period, text }]);
}
