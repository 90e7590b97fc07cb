import { dayOfPeriod } from '../../../../../lib/domain/calendar-date.ts';
import { addMonths, formatPeriod } from '../../../../../lib/domain/period.ts';
import { resultOf } from '../../../engine/rule.ts';
import { documentFindings, invoicesWithVat } from '../../../facts/documents/evidence.ts';
import {
  cell,
  counterpartyOf,
  documentOf,
  findHits,
  type Hit,
  invoiceVatAt,
  largest,
  leadIn,
  monthNumber,
  periodNumber,
} from '../../../facts/documents/hits.ts';
import { eachMonth, lacksOf, type RecordsRule } from '../../../facts/scopes.ts';
import { packDate } from '../../../records/rcv/documents.ts';

const MONTHS_TO_CLAIM = 2;

const delayOf = (hit: Hit): string =>
  `${periodNumber(hit.sheet.period) - monthNumber(cell(hit, 'date'))} meses después de su emisión`;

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
    eachMonth(facts, ({ period, books }) => {
      const oldestInTime = packDate(dayOfPeriod(addMonths(period, -MONTHS_TO_CLAIM), 1));
      const hits = findHits(
        books.purchases.sheets,
        ({ documents }) =>
          (row) =>
            (documents.date[row] || oldestInTime) < oldestInTime ? invoiceVatAt(documents, row) : 0,
      );
      const word = () => {
        const example = largest(hits);
        return {
          message:
            `El registro de compras de ${formatPeriod(period)} trae fuera del plazo de dos meses ` +
            `${invoicesWithVat(hits)}. ${leadIn(hits)} ${documentOf(example)}, de ${counterpartyOf(example)}, ` +
            `registrada ${delayOf(example)}.`,
          correction: { kind: 'purchases' as const, hits },
        };
      };
      const findings = documentFindings(period, hits, word, (hit) => `Registrada ${delayOf(hit)}`);
      return resultOf(findings, lacksOf(period, ['purchases'], facts));
    }),
};
