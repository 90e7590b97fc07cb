import type { DraftLine, DraftRecord } from '../../../../../lib/contracts/draft.ts';
import type { Period } from '../../../../../lib/domain/period.ts';
import type { Figures } from '../../../engine/draft.ts';
import { type Line, valueIn } from '../../../engine/form.ts';
import { derived } from '../../../engine/tax-module.ts';
import type { Facts } from '../../../facts/facts.ts';
import { isReconciled, type Month } from '../../../facts/month.ts';
import { type MonthWith, meets } from '../../../facts/scopes.ts';
import { sum } from '../../../rounding.ts';
import { termsOf } from '../lines.ts';
import { figuresOf } from './figures.ts';
import { type Group, type Situation, situationOf, type Taxes } from './situation.ts';

const MONTHS_THAT_ASK = 3;
export const MONTHS_OF_RECORD = 12;
const ROUNDING_PESOS = 2;

export type Miss = DraftLine['misses'][number] & { line: Line; group: Group };

/** What a draft asserts of a code. Null where it would have asked. */
export function asserted(figures: Figures, code: number): number | null {
  const { value = 0, asked } = figures.get(code) ?? {};
  return asked ? null : value;
}

/** The lines that differed, of the groups that were off. */
export function missesIn(month: MonthWith<'declared'>, figures: Figures, taxes: Taxes): Miss[] {
  const { period, declared } = month;
  return taxes.drafts
    .flatMap(({ groups = [] }) => groups)
    .flatMap((group) => {
      const lines = termsOf(group.lines).map(({ line, sign }) => {
        const filed = valueIn(declared, line);
        return {
          period,
          line,
          group,
          filed,
          drafted: (figures.has(line.code) ? asserted(figures, line.code) : null) ?? filed,
          sign,
        };
      });
      const off = Math.abs(sum(lines, ({ drafted, filed, sign }) => sign * (drafted - filed)));
      if (off <= (group.toleranceIn(month) ?? off)) return [];
      return lines.filter(({ drafted, filed }) => Math.abs(drafted - filed) > ROUNDING_PESOS);
    });
}

const proofs = derived((_: Facts) => new Map<Period, Miss[]>());

/** The misses of each of the last filed months that has some record to be drafted from. */
function lastMisses(
  { taxes, facts, examination, month: { period } }: Situation,
  count: number,
  needs: (month: Month) => unknown,
) {
  return facts.months
    .filter((month) => meets(month, ['declared']))
    .filter((month) => month.period < period)
    .slice(-count)
    .filter(needs)
    .map((month) => {
      const misses =
        proofs(facts).get(month.period) ??
        missesIn(month, figuresOf(situationOf(taxes, facts, examination, month.period, {})), taxes);
      proofs(facts).set(month.period, misses);
      return misses;
    });
}

const hasRecords = ({ sales, purchases, parts }: Month) =>
  sales || purchases || parts.some(({ kind }) => kind === 'fees' || kind === 'payroll');

/** Where the draft would have been wrong in two of the last three months, or in the only one, it asks. */
export function askWhereWrong(figures: Figures, situation: Situation): void {
  const months = lastMisses(situation, MONTHS_THAT_ASK, hasRecords);
  const recurs = ({ group }: Miss) =>
    months.filter((misses) => misses.some((miss) => miss.group === group)).length >= Math.min(2, months.length);
  const recurring = months.flat().filter(recurs);
  for (const line of new Set(recurring.map((miss) => miss.line))) {
    const figure = figures.get(line.code);
    if (!figure) continue;
    const misses = recurring.flatMap(({ period, drafted, filed, ...miss }) =>
      miss.line === line ? { period, drafted, filed } : [],
    );
    figures.set(line.code, { ...figure, asked: figure.asked || figure.value !== null, misses });
  }
}

/** Only a month with both registers can earn a match. */
export function recordOf(situation: Situation): DraftRecord {
  const months = lastMisses(situation, MONTHS_OF_RECORD, isReconciled);
  return { matched: months.filter((misses) => misses.length === 0).length, months: months.length };
}
