import { addDays, type CalendarDate, formatDate, periodOf } from '../../../../../lib/domain/calendar-date.ts';
import { missingData, NOT_APPLICABLE, resultOf } from '../../../engine/rule.ts';
import { documentFindings, invoicesWithVat } from '../../../facts/documents/evidence.ts';
import { cell, findHits, type Hit, invoiceVatAt, isInvoice } from '../../../facts/documents/hits.ts';
import { PairIndex } from '../../../facts/documents/pair-index.ts';
import { type Facts, sheetsOf } from '../../../facts/facts.ts';
import type { Month } from '../../../facts/month.ts';
import { eachMonth, type RecordsRule } from '../../../facts/scopes.ts';
import { type Documents, packDate, unpackDate } from '../../../records/rcv/documents.ts';
import { sum } from '../../../rounding.ts';

const DAYS_TO_REJECT = 8;

const receivedAt = (documents: Documents, row: number): number =>
  documents.receivedOn[row] || (documents.date[row] ?? 0);

const lastDayToReject = ({ sheet, row }: Hit): CalendarDate =>
  addDays(unpackDate(receivedAt(sheet.documents, row)), DAYS_TO_REJECT);

/** An older download of PENDIENTE may list what has since been accepted or rejected. */
function stillPending(hits: Hit[], { period }: Month, facts: Facts): Hit[] {
  if (hits.length === 0) return hits;
  const since = facts.months.filter((month) => month.period >= period);
  const sheets = [...sheetsOf(since, 'purchases'), ...sheetsOf(since, 'claimed')];
  const decided = new PairIndex(sum(sheets, ({ documents }) => documents.count));
  for (const { documents } of sheets)
    for (let row = 0; row < documents.count; row++)
      if (isInvoice(documents.type[row] ?? 0)) decided.add(documents.rutBody[row] ?? 0, documents.folio[row] ?? 0);
  return hits.filter((hit) => decided.find(cell(hit, 'rutBody'), cell(hit, 'folio')) < 0);
}

export const pendingInvoiceExpiring: RecordsRule = {
  id: 'pending-invoice-expiring',
  title: 'Facturas pendientes por vencer',
  class: 'signal',
  area: 'proveedores',
  description: 'Hay facturas en estado pendiente cuyos ocho días para reclamarlas siguen corriendo.',
  forClient: 'Hay facturas de proveedores por aceptar o reclamar, y el plazo para reclamarlas está por vencer.',
  basis: 'Ley 19.983 art. 3; DL 825 art. 23 N°7',
  innocentCauses: ['Las facturas son correctas y solo esperan su acuse de recibo.'],
  nextStep: 'Confirma con el cliente que reconoce estas facturas, y reclama a tiempo las que no correspondan.',
  gravity: 0,
  check(facts) {
    const since = addDays(facts.asOf, -DAYS_TO_REJECT);
    const [from, to] = [packDate(since), packDate(facts.asOf)];
    return eachMonth(facts, (month) => {
      const { period, books } = month;
      if (!books.pending.inHand)
        return period < periodOf(since) ? NOT_APPLICABLE : missingData([{ input: 'purchases-pending', period }]);
      const running = findHits(books.pending.sheets, (documents, row) => {
        const received = receivedAt(documents, row);
        return received >= from && received <= to ? invoiceVatAt(documents, row) : 0;
      });
      const hits = stillPending(running, month, facts);
      const word = () => ({
        message:
          `Aún se puede reclamar ${invoicesWithVat(hits)}. El primer plazo vence el ` +
          `${formatDate(hits.map(lastDayToReject).sort()[0] ?? facts.asOf)}; después, la factura se da por aceptada.`,
      });
      const noteOf = (hit: Hit) => `Se puede reclamar hasta el ${formatDate(lastDayToReject(hit))}`;
      return resultOf(documentFindings(period, hits, word, noteOf));
    });
  },
};
