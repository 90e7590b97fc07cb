import type { Deadline, UpcomingDeadlines } from '../../../lib/contracts/dashboard.ts';
import { type CalendarDate, daysBetween } from '../../../lib/domain/calendar-date.ts';
import { addMonths, formatPeriod, type Period, periodRange, toPeriod } from '../../../lib/domain/period.ts';
import { yearAtHand } from '../../../lib/domain/yearly-returns.ts';
import { yearlyDeadlines } from '../../tax/forms/f22/deadlines.ts';
import { f29Deadline, noPaymentDeadline, type Parameters, tableStates } from '../../tax/index.ts';
import { endedPeriod, loadParameters } from '../clients/index.ts';
import { noticeDeadlines } from './pending-notices.ts';
import type { PortfolioView } from './portfolio-view.ts';
import { postponedVat } from './postponed.ts';
import { talliesOf } from './statistics.ts';

const LATER_PERIODS_SHOWN = 2;
const YEARLY_DAYS_AHEAD = 150;

const ofRenta = (today: CalendarDate): Deadline[] =>
  yearlyDeadlines(yearAtHand(today))
    .map((deadline) => ({
      ...deadline,
      period: toPeriod(yearAtHand(today), 12),
      daysLeft: daysBetween(today, deadline.date),
    }))
    .filter(({ daysLeft }) => daysLeft >= 0 && daysLeft <= YEARLY_DAYS_AHEAD);

function deadlinesOf(period: Period, today: CalendarDate, parameters: Parameters) {
  const on = (date: CalendarDate, description: string): Deadline => ({
    title: `F29 de ${formatPeriod(period)}`,
    period,
    date,
    daysLeft: daysBetween(today, date),
    description,
  });
  return {
    withoutDay20: on(f29Deadline(period, false, parameters), 'Con pago, para quienes no tienen plazo hasta el día 20.'),
    general: on(f29Deadline(period, true, parameters), 'Con pago por internet, para facturadores electrónicos.'),
    withoutPayment: on(noPaymentDeadline(period), 'Sin pago o sin movimiento, por internet.'),
  };
}

export async function upcomingDeadlines(portfolio: PortfolioView): Promise<UpcomingDeadlines> {
  const { db, workspaceId, today, scope } = portfolio;
  const parameters = await loadParameters(db, workspaceId);
  const due = endedPeriod(today);
  const tally = await talliesOf(portfolio);
  const deadlines = periodRange(addMonths(due, -1), addMonths(due, LATER_PERIODS_SHOWN))
    .flatMap((period) => Object.values(deadlinesOf(period, today, parameters)))
    .filter(({ daysLeft }) => daysLeft >= 0);
  const lastStates = tableStates(parameters, deadlines.at(-1)?.date ?? today);
  const { general, withoutPayment } = deadlinesOf(due, today, parameters);
  const vat = await portfolio.cached('postponed', () => postponedVat(portfolio));
  const ofNotices = await portfolio.cached('notice deadlines', () => noticeDeadlines(portfolio));
  const generalEnded = general.daysLeft < 0;
  return {
    scope,
    today,
    next: {
      ...(generalEnded ? withoutPayment : general),
      withPaymentEndedOn: generalEnded ? general.date : null,
      filed: tally('f29-filed'),
      pending: tally('f29-pending'),
      unknown: tally('f29-unknown'),
      due: tally('f29-due'),
      unconfirmed: tally('f29-unconfirmed'),
      overdue: tally('f29-overdue'),
    },
    deadlines: [...deadlines, ...vat.deadlines, ...ofNotices, ...ofRenta(today)].sort(
      (a, b) => a.daysLeft - b.daysLeft,
    ),
    postponed: vat.postponed,
    provisional: lastStates.some(({ table, exhausted }) => table === 'holidays' && exhausted),
  };
}
