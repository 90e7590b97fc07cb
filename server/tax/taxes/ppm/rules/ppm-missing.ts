import { formatPesos } from '../../../../../lib/domain/pesos.ts';
import { joined } from '../../../engine/evidence.ts';
import type { Flag } from '../../../engine/finding.ts';
import { flagged, NOT_APPLICABLE, resultOf, type Verdict } from '../../../engine/rule.ts';
import { codeEvidence } from '../../../facts/filings.ts';
import {
  eachMonth,
  formatMonths,
  lacksOf,
  type MonthWith,
  meets,
  monthly,
  type RecordsRule,
  runsOf,
} from '../../../facts/scopes.ts';
import { sums } from '../../../forms/f29/lines.ts';
import { sum } from '../../../rounding.ts';
import { accountsForPpm } from '../habits.ts';

const MONTHS_IN_A_ROW = 3;

type Compared = MonthWith<'sales' | 'declared'>;

function verdictOn(run: readonly Compared[]): Verdict {
  const sold = sum(run, ({ sales }) => sales.ownSales);
  const finding: Flag = {
    period: null,
    subject: run[0]?.period ?? '',
    amount: 0,
    message:
      `Los ${run.length} F29 de ${formatMonths(run)} no declaran ningún PPM ni su suspensión, y en esos meses hubo ` +
      `${formatPesos(sold)} de ventas propias.`,
    facts: [],
    evidence: joined(...run.map(({ declared }) => codeEvidence(declared, sums.anyPpm))),
  };
  return { ...flagged(finding), periods: run.map(({ period }) => period) };
}

export const ppmMissing: RecordsRule = {
  id: 'ppm-missing',
  title: 'Ventas sin PPM',
  class: 'signal',
  area: 'ppm-y-retenciones',
  description: 'Tres F29 seguidos, de meses con ventas propias, no declaran PPM en ningún código ni su suspensión.',
  forClient: 'Hay meses con ventas en que no se declaró el anticipo del impuesto a la renta (PPM).',
  basis: 'Ley de la Renta arts. 84 y 91',
  innocentCauses: ['Tributa con renta presunta.', 'Es una institución sin fines de lucro.'],
  nextStep: 'Confirma si debe pagar PPM. Si no debe, indícalo en su ficha; si debe, rectifica esos F29.',
  check(facts) {
    if (facts.profile.paysNoPpm) return eachMonth(facts, () => NOT_APPLICABLE);
    const runs = runsOf(
      facts.months,
      (month): month is Compared =>
        meets(month, ['sales', 'declared']) && month.sales.ownSales > 0 && !accountsForPpm(month.declared),
    );
    const each = monthly(['declared'], ({ period, declared }) =>
      resultOf([], accountsForPpm(declared) ? [] : lacksOf(period, ['sales'], facts)),
    );
    return [...each(facts), ...runs.filter((run) => run.length >= MONTHS_IN_A_ROW).map(verdictOn)];
  },
};
