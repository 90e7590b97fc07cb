import { dayOfPeriod } from '../../../../../lib/domain/calendar-date.ts';
import { addMonths, formatPeriod } from '../../../../../lib/domain/period.ts';
import { invoicesWithVat, purchasesByMonth } from '../../../facts/documents/evidence.ts';
import {
  cell,
  counterpartyOf,
  documentOf,
  findHits,
  type Hit,
  invoiceVatAt,
  leadIn,
  monthNumber,
  periodNumber,
} from '../../../facts/documents/hits.ts';
import type { Month } from '../../../facts/month.ts';
import type { RecordsRule } from '../../../facts/scopes.ts';
import { packDate } from '../../../records/rcv/documents.ts';

const MONTHS_TO_CLAIM = 2;

const delayOf = (hit: Hit): string =>
  `${periodNumber(hit.sheet.period) - monthNumber(cell(hit, 'date'))} meses después de su emisión`;

function staleIn({ period, books }: Month): Hit[] {
  const oldestInTime = packDate(dayOfPeriod(addMonths(period, -MONTHS_TO_CLAIM), 1));
  return findHits(books.purchases.sheets, (documents, row) =>
    (documents.date[row] || oldestInTime) < oldestInTime ? invoiceVatAt(documents, row) : 0,
  );
}

export const staleCredit: RecordsRule = {
  id: 'stale-credit',
  title: 'Factura registrada fuera de plazo',
  class: 'contingent',
  area: 'credito-fiscal',
  description: 'Una factura da crédito en un período más de dos meses posterior al de su emisión.',
  forClient: 'Se registró una factura de compra cuando ya había pasado el plazo para descontar su IVA.',
  basis: 'DL 825 arts. 23 N°7 y 24',
  innocentCauses: ['El acuse de recibo fue tardío, y el plazo se cuenta desde entonces.'],
  nextStep: 'Verifica la fecha del acuse de recibo; si el plazo había vencido, saca el crédito del F29.',
  check: (facts) =>
    purchasesByMonth(
      facts,
      facts.months.flatMap(staleIn),
      (hits, example, period) => ({
        message:
          `El registro de compras de ${formatPeriod(period)} trae fuera del plazo de dos meses ` +
          `${invoicesWithVat(hits)}. ${leadIn(hits)} ${documentOf(example)}, de ${counterpartyOf(example)}, ` +
          `registrada ${delayOf(example)}.`,
        correction: { kind: 'purchases', hits },
      }),
      (hit) => `Registrada ${delayOf(hit)}`,
    ),
};
