import { useSearchParams } from 'react-router';
import { today } from '@/lib/client/server-clock';
import type { PlanQuery } from '@/lib/contracts/correction-plan';
import { isCalendarDate } from '@/lib/domain/calendar-date';

const NAMES: Record<keyof PlanQuery, string> = {
  paidOn: 'pago',
  picked: 'incluye',
  waivedInterest: 'intereses',
  waivedFines: 'multas',
};

export const isPaymentDate = (date: string): boolean => isCalendarDate(date) && date >= today() && date < '2100';

export const isPercentage = (value: number | null): value is number => value !== null && value >= 0 && value <= 100;

/** They live in the address, to survive a reload and to be sent to a colleague. A date that has passed becomes today. */
export function usePlanChoices(): [PlanQuery, (changes: Partial<PlanQuery>) => void] {
  const [params, setParams] = useSearchParams();
  const given = (name: keyof PlanQuery) => params.get(NAMES[name]) ?? '';
  const percentage = (name: keyof PlanQuery) => (isPercentage(Number(given(name))) ? Number(given(name)) : 0);
  const choices = {
    paidOn: isPaymentDate(given('paidOn')) ? given('paidOn') : undefined,
    picked: given('picked'),
    waivedInterest: percentage('waivedInterest'),
    waivedFines: percentage('waivedFines'),
  };
  function choose(changes: Partial<PlanQuery>) {
    const chosen = Object.entries({ ...choices, ...changes }).filter(([, value]) => value);
    setParams(
      chosen.map(([name, value]): [string, string] => [NAMES[name as keyof PlanQuery], String(value)]),
      { replace: true },
    );
  }
  return [choices, choose];
}
