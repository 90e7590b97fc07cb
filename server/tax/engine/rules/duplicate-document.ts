import { formatPeriod } from '../../../../lib/domain/period.ts';
import { documentFindings, invoicesWithVat } from '../checking/document-findings.ts';
import {
  counterpartyOf,
  documentOf,
  groupHits,
  isInvoice,
  isSellersInvoice,
  largest,
  leadIn,
  vatAt,
} from '../checking/hits.ts';
import { lacksOf } from '../checking/inputs.ts';
import { findRepeats, type Repeat } from '../checking/repeats.ts';
import { type RecordsRule, resultOf } from '../checking/rule.ts';
import { eachMonth } from '../checking/scopes.ts';
import { isCounterparty } from '../counterparties.ts';
import { type Facts, sheetsOf } from '../facts/facts.ts';

function repeatedInvoices(facts: Facts): Repeat[] {
  const repeats = findRepeats(sheetsOf(facts.months, 'purchases'), ({ documents }, index) => {
    const { type, rutBody, folio } = documents;
    return (row) => {
      const own = type[row] ?? 0;
      const body = rutBody[row] ?? 0;
      // A factura de compra is the taxpayer's own, so its folio identifies it even under a placeholder RUT.
      const identified = isInvoice(own) && (isCounterparty(body) || !isSellersInvoice(own));
      return identified ? index.add(body * 64 + own, folio[row] ?? 0) : -1;
    };
  });
  for (const repeat of repeats) repeat.amount = vatAt(repeat.sheet.documents, repeat.row);
  return repeats.filter(({ sheet, first, amount }) => amount > 0 && sheet.period !== first.sheet.period);
}

export const duplicateDocument: RecordsRule = {
  id: 'duplicate-document',
  title: 'Factura registrada dos veces',
  class: 'determined',
  area: 'credito-fiscal',
  description:
    'Una factura con el mismo emisor, tipo y folio está en el registro de compras de dos meses. Se marca la posterior.',
  basis: 'DL 825 arts. 23 N°1 y 23 N°5',
  innocentCauses: ['Un archivo se asignó al mes equivocado.', 'El F29 usó el crédito una sola vez.'],
  nextStep: 'Comprueba si el crédito se usó en ambos meses y, si es así, rectifica el F29 posterior.',
  check(facts) {
    const byPeriod = groupHits(repeatedInvoices(facts), (hit) => hit.sheet.period);
    return eachMonth(facts, (month) => {
      const hits = byPeriod.get(month.period) ?? [];
      const word = () => {
        const example = largest(hits);
        return {
          message:
            `El registro de compras de ${formatPeriod(month.period)} repite ${invoicesWithVat(hits)}. ${leadIn(hits)} ` +
            `${documentOf(example)}, de ${counterpartyOf(example)}, ya registrada en ` +
            `${formatPeriod(example.first.sheet.period)}.`,
          correction: { kind: 'purchases' as const, hits },
        };
      };
      const noteOf = ({ first: { sheet, row } }: Repeat) =>
        `Ya estaba en ${formatPeriod(sheet.period)}: ${sheet.origin.name}, línea ${sheet.documents.line[row]}`;
      return resultOf(documentFindings(month.period, hits, word, noteOf), lacksOf(month.period, ['purchases'], facts));
    });
  },
};
