import { formatDecimal, formatPesos } from '../../../../../lib/domain/pesos.ts';
import { joined } from '../../../engine/evidence.ts';
import type { Flag } from '../../../engine/finding.ts';
import { valueIn } from '../../../engine/form.ts';
import { NOT_APPLICABLE, resultOf } from '../../../engine/rule.ts';
import { codeEvidence, declaredCredit, declaredDebit } from '../../../facts/filings.ts';
import { formatMonths, type MonthWith, overTwelveMonths, type RecordsRule } from '../../../facts/scopes.ts';
import { f29 } from '../../../forms/f29/lines.ts';
import { sum } from '../../../rounding.ts';

type Filed = MonthWith<'declared'>;

const YEAR = 12;

const hasExports = ({ sales, declared }: Filed): boolean =>
  (sales?.exports ?? 0) > 0 || valueIn(declared, f29.exports) > 0;

function evenRatio(months: readonly Filed[]): Flag[] {
  const debit = sum(months, ({ declared }) => declaredDebit(declared, true));
  const credit = sum(months, ({ declared }) => declaredCredit(declared));
  if (credit <= 0 || debit * 100 < credit * 95 || debit * 100 > credit * 105) return [];
  const message =
    `De ${formatMonths(months)}, el débito declarado casi iguala al crédito: ${formatPesos(debit)} / ` +
    `${formatPesos(credit)} = ${formatDecimal(debit / credit, 2)}. El SII considera inusual un IVA calzado.`;
  const evidence = joined(...months.map(({ declared }) => codeEvidence(declared, f29.totalDebits, f29.totalCredits)));
  return [{ period: null, subject: 'ratio', amount: 0, message, facts: [debit, credit], evidence }];
}

function endlessCarry(months: readonly Filed[]): Flag[] {
  const carried = months.map(({ declared }) => valueIn(declared, f29.carriedOut));
  if (carried.some((amount) => amount <= 0)) return [];
  const message =
    `Los doce F29 de ${formatMonths(months)} terminan con remanente y sin IVA por pagar. El último deja ` +
    `${formatPesos(carried.at(-1) ?? 0)}.`;
  const evidence = joined(...months.map(({ declared }) => codeEvidence(declared, f29.carriedOut)));
  return [{ period: null, subject: 'carried', amount: 0, message, facts: carried, evidence }];
}

export const flatVatRatio: RecordsRule = {
  id: 'flat-vat-ratio',
  title: 'IVA calzado o remanente permanente',
  class: 'signal',
  area: 'patrones',
  description:
    'En los últimos doce F29, el débito dividido por el crédito queda entre 0,95 y 1,05, o todos dejan remanente. No se aplica a exportadores.',
  forClient: 'Durante un año, el IVA de sus compras ha igualado o superado casi siempre al de sus ventas.',
  basis: 'No es una infracción; el SII lo considera un comportamiento inusual',
  innocentCauses: ['Está en etapa de inversión, o su margen es muy bajo.'],
  nextStep: 'Prepara la explicación del margen o de la inversión, con sus respaldos, por si el SII la pide.',
  check: overTwelveMonths(['declared'], YEAR, (months) =>
    months.some(hasExports) ? NOT_APPLICABLE : resultOf([...evenRatio(months), ...endlessCarry(months)]),
  ),
};
