import { formatPeriod } from '../../../../../lib/domain/period.ts';
import { formatCount, formatPesos } from '../../../../../lib/domain/pesos.ts';
import type { Flag } from '../../../engine/finding.ts';
import { resultOf } from '../../../engine/rule.ts';
import { formatShare } from '../../../engine/wording.ts';
import { documentFindings } from '../../../facts/documents/evidence.ts';
import {
  amountOf,
  cell,
  counterpartyOf,
  documentOf,
  findHits,
  type Hit,
  isSellersInvoice,
  largest,
  leadIn,
  vatAt,
} from '../../../facts/documents/hits.ts';
import type { Month } from '../../../facts/month.ts';
import { LEAST_TOLERANCE } from '../../../facts/registered.ts';
import { eachMonth, lacksOf, type RecordsRule } from '../../../facts/scopes.ts';
import { vatRateOf } from '../../../parameters/parameters.ts';
import type { Documents } from '../../../records/rcv/documents.ts';
import { above, percentOf } from '../../../rounding.ts';

const chargedAt = (documents: Documents, row: number): number =>
  vatAt(documents, row) + (documents.nonRecoverableVat[row] ?? 0);

/** Only the direction that costs the treasury counts: too much IVA on a purchase, too little on a sale. */
function findingsIn({ period, books, parameters }: Month, book: 'purchases' | 'sales'): Flag[] {
  const rate = vatRateOf(period, parameters);
  const direction = book === 'purchases' ? 1 : -1;
  const hits = findHits(books[book].sheets, (documents, row) => {
    if (!isSellersInvoice(documents.type[row] ?? 0)) return 0;
    const net = documents.net[row] ?? 0;
    const charged = chargedAt(documents, row);
    // Nearly every document is within a peso, and needs no exact rounding to be cleared.
    if (direction * (charged - (net * rate) / 100) < LEAST_TOLERANCE - 1) return 0;
    return above(direction * (charged - percentOf(net, rate)), Math.max(LEAST_TOLERANCE, net / 1000));
  });
  const percent = formatShare(rate, 100);
  const arithmetic = (hit: Hit) =>
    `${percent} de ${formatPesos(cell(hit, 'net'))} es ${formatPesos(percentOf(cell(hit, 'net'), rate))} y el ` +
    `documento lleva ${formatPesos(chargedAt(hit.sheet.documents, hit.row))}`;
  const word = (): Pick<Flag, 'message'> & Partial<Flag> => {
    const example = largest(hits);
    const [side, way, party] = book === 'purchases' ? ['compras', 'más', 'de'] : ['ventas', 'menos', 'a'];
    return {
      subject: book,
      area: book === 'purchases' ? 'credito-fiscal' : 'debito-fiscal',
      message:
        `En las ${side} de ${formatPeriod(period)} hay ${formatCount(hits.length, 'factura')} con ` +
        `${formatPesos(amountOf(hits))} de IVA de ${way}. ${leadIn(hits)} ${documentOf(example)}, ${party} ` +
        `${counterpartyOf(example)}: el ${arithmetic(example)}.`,
      correction: { kind: book, hits },
    };
  };
  return documentFindings(period, hits, word, (hit) => `El ${arithmetic(hit)}`);
}

export const vatRateMismatch: RecordsRule = {
  id: 'vat-rate-mismatch',
  title: 'IVA que no corresponde a la tasa',
  class: 'contingent',
  area: 'credito-fiscal',
  description:
    'El IVA de una factura recibida supera el 19% de su neto, o el de una emitida no lo alcanza, por más de $100 ' +
    'y más del 0,1% del neto.',
  forClient: 'Hay facturas cuyo IVA no corresponde a la tasa legal.',
  basis: 'DL 825 arts. 14, 22 y 25',
  innocentCauses: ['El IVA se redondeó línea por línea.', 'El documento tiene una retención u otro impuesto.'],
  nextStep: 'Revisa el documento y, si el IVA está mal calculado, corrígelo con una nota de crédito o de débito.',
  check: (facts) =>
    eachMonth(facts, (month) =>
      resultOf(
        [...findingsIn(month, 'purchases'), ...findingsIn(month, 'sales')],
        lacksOf(month.period, ['purchases', 'sales'], facts),
      ),
    ),
};
