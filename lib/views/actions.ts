import type { Assessment } from '../contracts/assessment.ts';
import type { NoticeList } from '../contracts/notices.ts';
import type { FindingClass } from '../domain/finding-labels.ts';
import { describeNotice } from '../domain/notices.ts';
import { isOpen } from '../domain/open-finding.ts';
import { formatCount } from '../domain/pesos.ts';
import { briefPeriods } from './figures.ts';
import { groupFindings, sumOfAmounts } from './findings.ts';
import { lackingToCompare } from './to-get.ts';

export interface Action {
  title: string;
  /** Null where it comes from no finding. */
  class: FindingClass | null;
  periods: string;
  /** Of its findings together, before surcharges; null for a signal, or where any is not quantified. */
  amount: number | null;
  step: string;
}

const NEEDED_TO_RECONCILE: Record<string, string> = {
  f29: 'F29',
  sales: 'registro de ventas',
  purchases: 'registro de compras',
};

function noticeActions(list: NoticeList | undefined): Action[] {
  const [first, ...others] = list?.notices.filter(({ pending }) => pending) ?? [];
  if (!list || !first) return [];
  const more = others.length > 0 ? ` Hay ${formatCount(others.length, 'pendiente')} más.` : '';
  return [
    {
      title: 'Responder al SII',
      class: null,
      periods: '',
      amount: null,
      step: `${describeNotice(first, list.today)}.${more}`,
    },
  ];
}

/** What to do, most pressing first: the SII's pending notices, one step for each rule with open findings, and the data that is lacking. */
export function actionsOf(assessment: Assessment, notices?: NoticeList): Action[] {
  const steps = groupFindings(assessment.findings.filter(isOpen)).map(
    (group): Action => ({
      title: group[0].title,
      class: group[0].class,
      periods: briefPeriods(group.map((finding) => finding.period)),
      amount: group.every((finding) => finding.quantified && finding.class !== 'signal') ? sumOfAmounts(group) : null,
      step: group[0].nextStep,
    }),
  );
  const lacking = lackingToCompare(assessment);
  const getData: Action = {
    title: 'Completar los antecedentes',
    class: null,
    amount: null,
    periods: briefPeriods(lacking.flatMap(({ periods }) => periods)),
    step: `Carga lo que falta (${lacking.map(({ input }) => NEEDED_TO_RECONCILE[input]).join(', ')}) y vuelve a evaluar.`,
  };
  return [
    ...noticeActions(notices),
    ...steps.filter((step) => step.class !== 'signal'),
    ...(lacking.length > 0 ? [getData] : []),
    ...steps.filter((step) => step.class === 'signal'),
  ];
}
