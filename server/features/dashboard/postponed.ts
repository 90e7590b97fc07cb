import { type SQL, sql } from 'drizzle-orm';
import type { Payment } from '../../../lib/contracts/assessment.ts';
import type { Deadline, PostponedVat } from '../../../lib/contracts/dashboard.ts';
import { type CalendarDate, daysBetween } from '../../../lib/domain/calendar-date.ts';
import { groupBy } from '../../../lib/domain/group-by.ts';
import { formatPeriod } from '../../../lib/domain/period.ts';
import { formatCount, formatPesos } from '../../../lib/domain/pesos.ts';
import { paidPostponements } from '../../infra/database/schema/payments.ts';
import { riskSubjects } from '../../infra/database/schema/portfolio.ts';
import { standings } from '../../infra/database/schema/standings.ts';
import { displayName, ownStanding } from '../clients/index.ts';
import type { PortfolioView } from './portfolio-view.ts';

const MOST_LISTED = 200;

/** A standing's postponed IVA, as rows of `payment`, less what is already a giro's debt or has since been marked as paid. */
const unpaid: SQL = sql`jsonb_to_recordset(${standings.payments}) as payment(period text, amount bigint, "dueOn" text, giro jsonb)
  where giro->>'overdue' is distinct from 'true' and not exists (select from ${paidPostponements}
    where ${paidPostponements.riskSubjectId} = ${standings.riskSubjectId} and ${paidPostponements.period} = payment.period)`;

/** The first of a standing's that falls due between two days, for the work list. */
export const postponedBetween = (from: CalendarDate, to: CalendarDate): SQL =>
  sql`(select to_jsonb(payment) from ${unpaid} and "dueOn" between ${from} and ${to} order by "dueOn" limit 1)`;

type Item = PostponedVat['coming']['items'][number];

const listOf = (items: Item[]): PostponedVat['coming'] => ({
  count: items.length,
  amount: items.reduce((sum, { amount }) => sum + amount, 0),
  items: items.slice(0, MOST_LISTED),
});

function deadlinesOf(coming: Item[], today: CalendarDate): Deadline[] {
  return [...groupBy(coming, ({ dueOn }) => dueOn)].map(([date, items]) => ({
    title: `IVA postergado de ${formatPeriod(items[0].period)}`,
    period: items[0].period,
    date,
    daysLeft: daysBetween(today, date),
    description: `${items.length > 1 ? formatCount(items.length, 'contribuyente') : items[0].name}: ${formatPesos(listOf(items).amount)}.`,
  }));
}

/** The postponed IVA not known to be paid, as each client's latest assessment found it. */
export async function postponedVat({ db, today, within }: PortfolioView) {
  const rows = await db
    .select({
      subject: { id: riskSubjects.id, name: riskSubjects.name, rut: riskSubjects.rut },
      payments: sql<Payment[]>`(select coalesce(jsonb_agg(payment), '[]') from ${unpaid})`,
    })
    .from(standings)
    .innerJoin(riskSubjects, ownStanding)
    .where(within(standings, sql`${standings.payments} <> '[]'`));
  const items = rows
    .flatMap(({ subject, payments }) =>
      payments.map(({ period, amount, dueOn }) => ({
        riskSubjectId: subject.id,
        name: displayName(subject),
        period,
        amount,
        dueOn,
      })),
    )
    .sort(
      (a, b) => Math.abs(daysBetween(today, a.dueOn)) - Math.abs(daysBetween(today, b.dueOn)) || b.amount - a.amount,
    );
  const coming = items.filter(({ dueOn }) => dueOn >= today);
  const postponed: PostponedVat = {
    coming: listOf(coming),
    unconfirmed: listOf(items.filter(({ dueOn }) => dueOn < today)),
  };
  return { postponed, deadlines: deadlinesOf(coming, today) };
}
