import { addDays, dayOfPeriod, lastDayOf } from '../../../lib/domain/calendar-date.ts';
import { addMonths, periodRange } from '../../../lib/domain/period.ts';
import { rutFromBody } from '../../../lib/domain/rut.ts';
import type { Doc, Ledger, Month, Taxpayer } from '../oracle/model.ts';
import { day28Of, deadlineOf } from '../oracle/tables.ts';
import { type Dice, diceOf } from './dice.ts';
import { purchasesOf, SUPPLIERS, salesOf, summaryOf, TAXPAYER_BODY } from './registers.ts';
import { codesOf, type Desk, returnsOf } from './returns.ts';

function ledgerOf(dice: Dice, period: string, documents: Doc[], inFiles: boolean): Ledger | undefined {
  if (dice.fault(0.04)) return undefined;
  if (dice.fault(0.02)) return { documents, unreadableRows: 1 };
  if (dice.fault(0.02)) return { documents: documents.filter(({ type }) => type === 33), singleType: true };
  if (!inFiles && dice.fault(0.08))
    return { documents, obtainedOn: addDays(lastDayOf(period), dice.pick(-1, 1, 18, 19)) };
  return { documents };
}

/** On and beside the last deadlines, a prescription, the end of the tables, or any later day. */
function asOfAmong(dice: Dice, periods: string[], day20: boolean | null): string {
  const last = periods.at(-1);
  const deadline = deadlineOf(dice.pick(...periods), day20);
  const expiry = `${Number(deadline.slice(0, 4)) + dice.pick(3, 3, 6)}${deadline.slice(4)}`;
  const anyDay = addDays(day28Of(last), dice.integer(1, 500));
  const day = dice.pick(deadlineOf(last, day20), day28Of(last), expiry, '2026-12-31', anyDay, anyDay);
  return [addDays(day, dice.pick(0, 1)), deadlineOf(last, day20)].sort()[1];
}

/** A few months with faults heaped on one another. `inFiles` keeps to what a folder of downloads can say. */
export function nastyTaxpayer(seed: number, inFiles = false): Taxpayer {
  const dice = diceOf(seed);
  const first = addMonths(dice.pick('2019-06', '2022-06', '2024-09', '2025-06', '2026-01'), dice.integer(0, 9));
  const periods = periodRange(first, addMonths(first, dice.integer(0, 9)));
  const day20 = inFiles ? null : dice.pick(null, true, false);
  const [salesSize, purchasesSize] = dice.pick([3e6, 1e6], [2e6, 2e6], [1e6, 3e6], [4e8, 3e8], [4000, 4000]);
  const hasSummaries = dice.chance(0.5);
  const desk: Desk = { carried: dice.pick(0, 700_000), debitPutOff: 0, creditPutOff: [], notesPutOff: [] };
  const months: Month[] = [];
  for (const period of periods) {
    const sales = salesOf(dice, period, months, salesSize);
    const purchases = purchasesOf(dice, period, months, purchasesSize);
    const summary = summaryOf(dice, sales, salesSize);
    const deadline = deadlineOf(period, day20);
    const filed = returnsOf(dice, period, deadline, codesOf(dice, { period, sales, summary, purchases }, desk));
    const saidOn = addDays(dice.pick(deadline, day28Of(period)), dice.pick(0, 1));
    months.push({
      period,
      sales: ledgerOf(dice, period, sales, inFiles),
      purchases: ledgerOf(dice, period, purchases, inFiles),
      salesSummary: hasSummaries && sales.length > 0 ? summary : undefined,
      returns: dice.fault(0.05) ? undefined : dice.fault(period === periods.at(-1) ? 0.3 : 0.1) ? [] : filed,
      saidOn: !inFiles && dice.chance(0.3) ? saidOn : undefined,
    });
  }
  const someDay = () => dayOfPeriod(dice.pick(...periods), 15);
  const suppliers = {
    [SUPPLIERS[0]]: { start: '2010-01-01', end: dice.fault(0.4) ? someDay() : null },
    [SUPPLIERS[1]]: { start: dice.fault(0.4) ? someDay() : '2010-01-01', end: null },
    [SUPPLIERS[2]]: { start: null, end: dice.fault(0.1) ? someDay() : null, observed: !inFiles && dice.fault(0.2) },
  };
  const start = dice.pick(null, '2010-01-01', dayOfPeriod(first, 9), dayOfPeriod(addMonths(first, -1), 9));
  return { rut: rutFromBody(TAXPAYER_BODY), asOf: asOfAmong(dice, periods, day20), start, day20, suppliers, months };
}
