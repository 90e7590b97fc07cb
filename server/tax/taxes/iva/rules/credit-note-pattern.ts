import { addDays, dayOfPeriod, lastDayOf } from '../../../../../lib/domain/calendar-date.ts';
import { isCreditNote } from '../../../../../lib/domain/document-types.ts';
import { addMonths, formatPeriod } from '../../../../../lib/domain/period.ts';
import { formatPesos } from '../../../../../lib/domain/pesos.ts';
import { CLEAR, flagged, NOT_APPLICABLE, resultOf } from '../../../engine/rule.ts';
import { formatShare } from '../../../engine/wording.ts';
import type { Sheet } from '../../../facts/books.ts';
import { documentFindings, invoicesWithVat } from '../../../facts/documents/evidence.ts';
import {
  amountOf,
  byAge,
  counterpartyOf,
  documentOf,
  findHits,
  type Hit,
  invoiceVatAt,
  largest,
  leadIn,
  undoneBy,
  vatAt,
} from '../../../facts/documents/hits.ts';
import { monthAt, sheetsOf } from '../../../facts/facts.ts';
import type { Month } from '../../../facts/month.ts';
import { formatMonths, monthly, overTwelveMonths, type RecordsRule } from '../../../facts/scopes.ts';
import { packDate } from '../../../records/rcv/documents.ts';
import { sum } from '../../../rounding.ts';
import { isCounterparty } from '../suppliers.ts';

const MOST_NOTES_PERCENT = 15;
const CLOSING_DAYS = 5;
const REVERSAL_DAYS = 10;
/** Below this share of the month's débito, a reversal is everyday reissuing. */
const LEAST_REVERSED_PERCENT = 1;

const notesIn = (sheets: readonly Sheet[], until: number): Hit[] =>
  findHits(sheets, (documents, row) =>
    isCreditNote(documents.type[row] ?? 0) && (documents.date[row] ?? 0) <= until ? 1 : 0,
  ).map(({ sheet, row }) => ({ sheet, row, amount: vatAt(sheet.documents, row) }));

const shareOfSales = overTwelveMonths(['sales'], 6, (months) => {
  const credited = sum(months, ({ sales }) => sales.creditNotesNet);
  const gross = sum(months, ({ sales }) => sales.netSales) + credited;
  if (gross <= 0) return NOT_APPLICABLE;
  if (credited * 100 <= gross * MOST_NOTES_PERCENT) return CLEAR;
  const notes = notesIn(sheetsOf(months, 'sales'), Number.MAX_VALUE);
  return resultOf(
    documentFindings(null, notes, () => ({
      message:
        `Las notas de crédito de ${formatMonths(months)} anulan el ${formatShare(credited, gross)} de las ventas: ` +
        `${formatPesos(credited)} de ${formatPesos(gross)}, con ${formatPesos(amountOf(notes))} de IVA.`,
    })),
  );
});

/** The invoices of a month's last days that a note for the same customer and total undid early in the next. */
function reversedInvoices(month: Month, next: Month): Hit[] {
  const notes = notesIn(next.books.sales.sheets, packDate(dayOfPeriod(next.period, REVERSAL_DAYS)));
  if (notes.length === 0) return [];
  const closing = packDate(addDays(lastDayOf(month.period), 1 - CLOSING_DAYS));
  const candidates = findHits(month.books.sales.sheets, (documents, row) =>
    (documents.date[row] ?? 0) >= closing && isCounterparty(documents.rutBody[row] ?? 0)
      ? invoiceVatAt(documents, row)
      : 0,
  );
  return candidates.sort(byAge).filter(undoneBy(notes));
}

const monthEndReversals = monthly(['sales'], (month, facts) => {
  const { period, sales } = month;
  const next = monthAt(facts, addMonths(period, 1));
  const hits = next ? reversedInvoices(month, next) : [];
  const material = amountOf(hits) * 100 > sales.registeredDebit * LEAST_REVERSED_PERCENT;
  const findings = documentFindings(period, material ? hits : [], () => ({
    message:
      `En los primeros ${REVERSAL_DAYS} días del mes siguiente se anuló lo facturado al cierre de ` +
      `${formatPeriod(period)}: ${invoicesWithVat(hits)}. ${leadIn(hits)} ${documentOf(largest(hits))}, a ` +
      `${counterpartyOf(largest(hits))}.`,
  }));
  return findings.length > 0 ? flagged(...findings) : NOT_APPLICABLE;
});

export const creditNotePattern: RecordsRule = {
  id: 'credit-note-pattern',
  title: 'Uso inusual de notas de crédito',
  class: 'signal',
  area: 'notas-de-credito',
  description:
    'Las notas de crédito superan el 15% de las ventas de los últimos 12 meses (requiere seis), o anulan en los ' +
    'primeros diez días de un mes facturas de los últimos cinco del anterior, por más del 1% de su débito.',
  forClient: 'Sus ventas se anulan o rebajan con notas de crédito más de lo habitual.',
  basis: 'DL 825 arts. 21, 22 y 57',
  innocentCauses: ['Son facturas reemitidas para corregir un dato.', 'El cliente rechazó la factura.'],
  nextStep: 'Revisa el motivo de las notas de crédito y guarda el respaldo de cada devolución o anulación.',
  check: (facts) => [...shareOfSales(facts), ...monthEndReversals(facts)],
};
