import type { Evidence } from '../../../../lib/contracts/finding.ts';
import { formatDate } from '../../../../lib/domain/calendar-date.ts';
import { formatCount, formatPesos } from '../../../../lib/domain/pesos.ts';
import { formatRut } from '../../../../lib/domain/rut.ts';
import type { FeesPart } from '../../records/fees/part.ts';
import type { Sourced } from '../../records/parts.ts';
import type { Withheld } from '../facts/withheld.ts';
import { type EvidenceList, listed } from './evidence.ts';

const receiptsOf = ({ book, period, receipts, origin }: Sourced<FeesPart>): Evidence[] =>
  receipts
    .filter(({ annulled, withheld }) => !annulled && withheld > 0)
    .sort((a, b) => b.withheld - a.withheld || a.folio - b.folio)
    .map(({ line, folio, date, rut, name, gross, withheld }) => ({
      kind: 'note',
      file: origin.name,
      line: origin.channel === 'file' ? line : null,
      period,
      text:
        `Boleta de ${book === 'fees-received' ? 'honorarios' : 'terceros'} ${folio} del ${formatDate(date)}, ` +
        `${[name, formatRut(rut)].filter(Boolean).join(', ')}: retención sobre ${formatPesos(gross)}`,
      amount: withheld,
    }));

/** A month's boletas that withheld something, the largest first. */
export const feeEvidence = ({ fees }: Withheld): EvidenceList => listed(fees?.reports.flatMap(receiptsOf) ?? []);

export function payrollEvidence({ payroll }: Withheld): EvidenceList {
  if (!payroll) return listed([]);
  const { period, workers, tax, loan, origin } = payroll;
  const text = `Libro de ${formatCount(workers, 'trabajador', 'trabajadores')}: ${formatPesos(tax)} de impuesto único y ${formatPesos(loan)} del préstamo solidario`;
  return listed([{ kind: 'note', file: origin.name, line: null, period, text }]);
}
