import { formatPeriod } from '../../../../../lib/domain/period.ts';
import { formatPesos } from '../../../../../lib/domain/pesos.ts';
import { joined } from '../../../engine/evidence.ts';
import { valueIn } from '../../../engine/form.ts';
import { CLEAR, flagged, NOT_APPLICABLE } from '../../../engine/rule.ts';
import { subtraction } from '../../../engine/wording.ts';
import { hitEvidence } from '../../../facts/documents/evidence.ts';
import { findHits } from '../../../facts/documents/hits.ts';
import { formContextOf } from '../../../facts/facts.ts';
import { codeEvidence } from '../../../facts/filings.ts';
import { monthly, type RecordsRule } from '../../../facts/scopes.ts';
import { lineGaps, place } from '../../../forms/f29/line-gaps.ts';
import { f29, sums } from '../../../forms/f29/lines.ts';
import { above } from '../../../rounding.ts';

export const retainedVatUnpaid: RecordsRule = {
  id: 'retained-vat-unpaid',
  title: 'IVA retenido sin enterar',
  class: 'determined',
  area: 'ppm-y-retenciones',
  description: 'El IVA retenido en facturas de compra supera al declarado en los códigos 39 + 554 − 736.',
  forClient: 'Se declaró menos IVA que el retenido a sus proveedores.',
  basis: 'DL 825 art. 3; Código Tributario art. 97 N°11',
  innocentCauses: ['La retención fue parcial, o se declaró en otro código.'],
  nextStep: 'Revisa las facturas de compra del mes y rectifica el F29 para enterar la retención.',
  check: monthly(['purchases', 'declared'], (month, facts) => {
    const { period, purchases, declared, books } = month;
    const { retainedVat, tolerance } = purchases;
    if (retainedVat <= 0) return NOT_APPLICABLE;
    const inReturn = valueIn(declared, sums.retainedVat);
    const amount = above(retainedVat - inReturn, tolerance);
    if (amount === 0) return CLEAR;
    const invoices = findHits(books.purchases.sheets, (documents, row) =>
      documents.type[row] === 46 ? (documents.retainedVat[row] ?? 0) : 0,
    );
    return flagged({
      period,
      amount,
      message:
        `En ${formatPeriod(period)} se retuvieron ${formatPesos(retainedVat)} de IVA en facturas de compra y el F29 ` +
        `declara ${formatPesos(inReturn)}: ${subtraction(retainedVat, inReturn)} sin enterar.`,
      facts: [retainedVat, inReturn],
      evidence: joined(codeEvidence(declared, sums.retainedVat), hitEvidence(invoices)),
      debts: [{ tax: 'retained-iva', pesos: amount }],
      amends: place(
        amount,
        lineGaps(sums.retainedVat, 1, declared, purchases.batches, formContextOf(month, facts)),
        1,
        f29.fullyRetained,
      ),
    });
  }),
};
