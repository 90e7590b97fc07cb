import { rutBody } from '../../../lib/domain/rut.ts';
import { documentsFromRows } from '../../../server/tax/records/rcv/document-rows.ts';
import type { Doc, Ledger, Month, Taxpayer } from '../oracle/model.ts';
import { fees, giros } from '../withholding-records.ts';

export const totalOf = (doc: Doc): number =>
  doc.exempt +
  doc.net +
  doc.vat +
  doc.commonUseVat +
  doc.nonRecoverableVat -
  doc.retainedVat +
  (doc.taxes?.[0].amount ?? 0);

const originOn = (obtainedOn: string | null = null) => ({
  id: 'made-up',
  name: 'made-up',
  channel: 'file',
  obtainedOn,
});

function registerPart(book: string, period: string, { documents, singleType, unreadableRows = 0, obtainedOn }: Ledger) {
  return {
    ...{ kind: 'register', book, period, unreadableRows, itemised: true, onlyType: singleType ? 33 : null },
    documents: documentsFromRows(documents.map((doc) => ({ ...doc, taxes: doc.taxes ?? [], total: totalOf(doc) }))),
    origin: originOn(obtainedOn),
  };
}

function* partsOf({ period, sales, purchases, salesSummary, returns, saidOn, fees: withheld }: Month) {
  if (withheld !== undefined) yield fees(period, withheld);
  if (sales) yield registerPart('sales', period, sales);
  if (purchases) yield registerPart('purchases', period, purchases);
  if (salesSummary) {
    const rows = salesSummary.map((row) => ({ ...row, line: 1, commonUseVat: 0, nonRecoverableVat: 0, total: 0 }));
    yield { kind: 'summary', book: 'sales', period, rows, unreadableRows: 0, origin: originOn() };
  }
  const unstated = { folio: null, originalFiledOn: null, isCorrection: null, lines: {}, doubt: null };
  const filed = returns?.map((each) => ({ ...unstated, ...each }));
  if (filed) yield { kind: 'filing', period, line: 1, returns: filed, origin: originOn(saidOn) };
}

/** The taxpayer as the engine takes it. */
export function asRecords({ rut, start, day20, suppliers, months, giros: billed }: Taxpayer) {
  const facts = Object.entries(suppliers).map(([supplier, { start, end, observed }]): [number, object] => [
    rutBody(supplier),
    {
      ...{ source: 'nómina del SII', asOf: null, startOfActivities: start, endOfActivities: end, activityCodes: null },
      graveAlerts: observed ? ['Situación pendiente'] : null,
    },
  ]);
  const parts = months.flatMap((month) => [...partsOf(month)]);
  if (billed) parts.push(giros(billed));
  return { rut, profile: { startOfActivities: start, day20 }, parts, suppliers: new Map(facts) };
}
