import { formatPesos } from '../../../../lib/domain/pesos.ts';
import type { Facts } from '../../engine/facts/facts.ts';
import { formatMonths } from '../../engine/rules/scopes.ts';
import { sum } from '../../rounding.ts';
import { FEES, settle, standingOf, WAGES, type Withholding } from './settlement.ts';

function unseenOf(withholding: Withholding, facts: Facts): string[] {
  const entries = settle(withholding, facts);
  const unreported = facts.months.filter((month) => month.f29 === 'filed' && !entries.has(month.period));
  const awaited = sum([...entries.values()], (entry) =>
    standingOf(entry, entries, withholding, facts) === 'awaited' ? entry.open : 0,
  );
  const { name } = withholding;
  return [
    ...(unreported.length > 0 ? [`las retenciones de ${name} de ${formatMonths(unreported)}`] : []),
    ...(awaited > 0
      ? [`${formatPesos(awaited)} retenidos en ${name} y aún sin declarar, que pueden entrar en un F29 posterior`]
      : []),
  ];
}

/** What the fee reports and payroll books in hand leave unchecked, as noun phrases. */
export function unseenWithholdings(facts: Facts): string[] {
  const never = [FEES, WAGES].filter((withholding) => settle(withholding, facts).size === 0);
  return [
    ...(never.length > 0 ? [`las retenciones ${never.map(({ name }) => `de ${name}`).join(' y ')}`] : []),
    ...[FEES, WAGES].flatMap((withholding) => (never.includes(withholding) ? [] : unseenOf(withholding, facts))),
  ];
}
