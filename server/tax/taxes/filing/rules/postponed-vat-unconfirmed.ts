import { formatDate } from '../../../../../lib/domain/calendar-date.ts';
import { formatPeriod } from '../../../../../lib/domain/period.ts';
import { formatPesos } from '../../../../../lib/domain/pesos.ts';
import { CLEAR, flagged, NOT_APPLICABLE } from '../../../engine/rule.ts';
import { codeEvidence } from '../../../facts/filings.ts';
import { monthly, type RecordsRule } from '../../../facts/scopes.ts';
import { f29 } from '../../../forms/f29/lines.ts';
import { paymentsOf } from '../../giros/facts.ts';

export const postponedVatUnconfirmed: RecordsRule = {
  id: 'postponed-vat-unconfirmed',
  title: 'IVA postergado sin pago confirmado',
  class: 'signal',
  area: 'declaraciones',
  obligation: 'payments',
  description:
    'Venció el plazo para pagar un IVA postergado (código 755) y nada indica que se pagó. Ningún F29 posterior lo muestra.',
  forClient: 'Venció el plazo para pagar un IVA postergado, y no tenemos constancia de su pago.',
  basis: 'DL 825 art. 64',
  innocentCauses: ['Se pagó a tiempo, y aún no se registra en Sereno.'],
  nextStep: 'Busca el giro en sii.cl o en Tesorería y, si está pagado, márcalo como pagado o pega la tabla de giros.',
  gravity: 0,
  check: monthly(['declared'], ({ period, declared }, facts) => {
    const payment = paymentsOf(facts).find((each) => each.period === period);
    // An overdue giro is a finding of its own.
    if (!payment || payment.giro?.overdue) return NOT_APPLICABLE;
    if (payment.state !== 'unconfirmed') return CLEAR;
    return flagged({
      period,
      amount: payment.amount,
      message:
        `El F29 de ${formatPeriod(period)} postergó ${formatPesos(payment.amount)} de IVA hasta el ` +
        `${formatDate(payment.dueOn)}, y no consta su pago.`,
      facts: [payment.amount],
      evidence: codeEvidence(declared, f29.postponed),
    });
  }),
};
