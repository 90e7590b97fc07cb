import { addMonths, type Period, periodMonth } from '../../../../lib/domain/period.ts';
import type { Tax } from '../../../../lib/domain/taxes.ts';
import { dated, type Owed } from '../../engine/debts.ts';
import type { Amendment, Findings } from '../../engine/finding.ts';
import { type Codes, type Line, valueIn, withTotals } from '../../engine/form.ts';
import { CHECKED, checked } from '../../engine/unchecked.ts';
import { type Facts, monthAt } from '../../facts/facts.ts';
import { isReconciled, type Month } from '../../facts/month.ts';
import type { MonthWith } from '../../facts/scopes.ts';
import { F29, f29, LINES, lineOf } from '../../forms/f29/lines.ts';
import {
  aboveCarriedTolerance,
  awaitsUtm,
  balanceInto,
  canIndexInto,
  declaredCarries,
  indexCarriedCredit,
} from './carried-credit.ts';

/** The balances that a return brings in beside code 504, which the replay follows. */
export const OTHER_BALANCES = LINES.filter((line) => line.carriedFrom && line !== f29.carriedIn);

export const closingOf = (line: Line): Line => lineOf(line.carriedFrom ?? '') ?? line;

/** The most that a month may bring in. Where the form does not say how a balance is indexed, the UTM is allowed too. */
export function mostBroughtIn(line: Line, left: number, { period, parameters }: Month): number {
  const stated = balanceInto(line, left, period, parameters);
  return stated === 0 || line.indexed === 'face'
    ? stated
    : Math.max(stated, indexCarriedCredit(left, period, parameters));
}

/** Null where no earlier return shows what it left. January needs none for a balance that ends with the year. */
export function leftBefore(line: Line, period: Period, facts: Facts): number | null {
  if (line.endsWithYear && periodMonth(period) === 1) return 0;
  const previous = monthAt(facts, addMonths(period, -1))?.declared;
  return previous && canIndexInto(period, facts.parameters) ? valueIn(previous, closingOf(line)) : null;
}

/** What the month before backs of each balance. A rise that only a UTM not yet in the tables would explain is not backed. */
export function balancesBacked(month: MonthWith<'declared'>, facts: Facts): [Line, number][] {
  const { period, declared, parameters } = month;
  const backed = (line: Line, allowed: number): [Line, number][] => {
    const awaits = awaitsUtm(valueIn(declared, line), allowed, period, parameters);
    return [[line, awaits ? allowed : CHECKED]];
  };
  const before = monthAt(facts, addMonths(period, -1));
  const carry = declaredCarries(facts).get(period);
  const isReplayed = !!before && isReconciled(before) && canIndexInto(period, parameters);
  return [
    ...(carry ? backed(f29.carriedIn, carry.allowed) : isReplayed ? checked(f29.carriedIn) : []),
    ...OTHER_BALANCES.flatMap((line) => {
      const left = valueIn(declared, line) > 0 ? leftBefore(line, period, facts) : null;
      return left === null ? [] : backed(line, mostBroughtIn(line, left, month));
    }),
  ];
}

const TAX_SET_OFF = new Map<Line, Tax>([
  [f29.trainingCarriedIn, 'ppm'],
  [f29.ilaCarriedIn, 'ila'],
  [f29.jewelleryCarriedIn, 'ila'],
  [f29.specialCarriedIn, 'retained-iva'],
]);

/** No balance changes these, so they stand as declared. */
const UPSTREAM = [f29.totalDebits, f29.totalCredits, f29.postponed, f29.vatDue, f29.carriedOut, f29.ppm];

function totalled(codes: Codes): Codes {
  const stated = [f29.ilaDebits, f29.retainedDue].filter(({ code }) => code in codes);
  return withTotals(
    F29,
    codes,
    Object.fromEntries([...UPSTREAM, ...stated].map(({ code }) => [code, codes[code] ?? 0])),
  );
}

export interface BalanceCorrection {
  line: Line;
  /** What the corrected return may not bring in, and the part of it that lowered the month's payment. */
  excess: number;
  setOff: number;
  /** Every code that moves with it, the balance itself included. */
  changes: Amendment[];
}

/** An overstated balance is followed from return to return, and is owed in the months that set it off. */
export function balanceCorrections(facts: Facts, { raised }: Findings): Map<Period, BalanceCorrection[]> {
  const overstated = raised.flatMap(({ period, correction, explained }) =>
    correction?.kind === 'balance' && !explained ? { period, ...correction } : [],
  );
  const corrections = new Map<Period, BalanceCorrection[]>();
  let passedOn = new Map<Line, number>();
  for (const month of overstated.length > 0 ? facts.months : []) {
    const { period, declared, parameters } = month;
    const unbacked = passedOn;
    passedOn = new Map();
    if (!declared) continue;
    let { codes } = declared;
    for (const line of OTHER_BALANCES) {
      const claimed = valueIn(declared, line);
      const left = leftBefore(line, period, facts) ?? 0;
      const allowed = mostBroughtIn(line, left - (unbacked.get(line) ?? 0), month);
      const stated = overstated.find((each) => each.period === period && each.line === line)?.amount ?? 0;
      const inherited = unbacked.get(line) ? Math.min(claimed, mostBroughtIn(line, left, month)) - allowed : 0;
      const excess = Math.min(claimed, stated + aboveCarriedTolerance(inherited, period, parameters));
      if (excess <= 0) continue;
      const before = totalled(codes);
      codes = { ...codes, [line.code]: claimed - excess };
      const after = totalled(codes);
      const growthOf = ({ code }: Line) => (after[code] ?? 0) - (before[code] ?? 0);
      const changes = LINES.flatMap((each): Amendment[] => (growthOf(each) === 0 ? [] : [[each, growthOf(each)]]));
      for (const each of OTHER_BALANCES) passedOn.set(each, (passedOn.get(each) ?? 0) - growthOf(closingOf(each)));
      corrections.set(period, [
        ...(corrections.get(period) ?? []),
        { line, excess, setOff: growthOf(f29.toPay), changes },
      ]);
    }
  }
  return corrections;
}

export function balanceDebts(facts: Facts, findings: Findings): Owed[] {
  const corrections = balanceCorrections(facts, findings);
  return facts.months.flatMap((month) =>
    (corrections.get(month.period) ?? []).map(
      ({ line, setOff }): Owed => ({
        ...dated({ tax: TAX_SET_OFF.get(line) ?? 'iva', pesos: setOff }, month),
        class: 'determined',
      }),
    ),
  );
}
