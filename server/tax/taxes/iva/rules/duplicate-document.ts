import { formatPeriod } from '../../../../../lib/domain/period.ts';
import { invoicesWithVat, purchasesByMonth } from '../../../facts/documents/evidence.ts';
import { counterpartyOf, documentOf, isInvoice, isSellersInvoice, leadIn } from '../../../facts/documents/hits.ts';
import { findRepeats, type Repeat } from '../../../facts/documents/repeats.ts';
import { type Facts, sheetsOf } from '../../../facts/facts.ts';
import type { RecordsRule } from '../../../facts/scopes.ts';
import type { Documents } from '../../../records/rcv/documents.ts';
import { isCounterparty } from '../suppliers.ts';

/** A factura de compra is the taxpayer's own, so its folio identifies it even under a placeholder RUT. */
function isIdentifiable(documents: Documents, row: number): boolean {
  const type = documents.type[row] ?? 0;
  return isSellersInvoice(type) ? isCounterparty(documents.rutBody[row] ?? 0) : isInvoice(type);
}

const repeatedInvoices = (facts: Facts): Repeat[] =>
  findRepeats(sheetsOf(facts.months, 'purchases'), ['type', 'folio'], isIdentifiable).filter(
    ({ sheet, first, amount }) => amount > 0 && sheet.period !== first.sheet.period,
  );

export const duplicateDocument: RecordsRule = {
  id: 'duplicate-document',
  title: 'Factura registrada dos veces',
  class: 'determined',
  area: 'credito-fiscal',
  description:
    'Una factura con el mismo emisor, tipo y folio está en el registro de compras de dos meses. Se marca la posterior.',
  forClient: 'Una misma factura de compra quedó registrada en dos meses, y su IVA solo se puede descontar una vez.',
  basis: 'DL 825 arts. 23 N°1 y 23 N°5',
  innocentCauses: ['Un archivo se asignó al mes equivocado.', 'El F29 usó el crédito una sola vez.'],
  otherStep: 'Corrige el registro de compras: pasa la factura repetida a «No incluir», y vuelve a cargarlo.',
  nextStep: 'Comprueba si el crédito se usó en ambos meses y, si es así, rectifica el F29 posterior.',
  check: (facts) =>
    purchasesByMonth(
      facts,
      repeatedInvoices(facts),
      (hits, example, period) => ({
        message:
          `El registro de compras de ${formatPeriod(period)} repite ${invoicesWithVat(hits)}. ${leadIn(hits)} ` +
          `${documentOf(example)}, de ${counterpartyOf(example)}, ya registrada en ` +
          `${formatPeriod(example.first.sheet.period)}.`,
        correction: { kind: 'purchases', hits },
      }),
      ({ first: { sheet, row } }) =>
        `Ya estaba en ${formatPeriod(sheet.period)}: ${sheet.origin.name}, línea ${sheet.documents.line[row]}`,
    ),
};
