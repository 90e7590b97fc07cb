import type { Obligation } from '../../../lib/domain/obligations.ts';
import type { Period } from '../../../lib/domain/period.ts';
import { above } from '../rounding.ts';
import { type Form, type Line, valueIn } from './form.ts';
import type { Filed, TaxPeriod } from './period.ts';
import { derived, type TaxModule } from './tax-module.ts';

/** A rule holds the whole line against its backing, so that any difference is a finding. */
export const CHECKED = Number.POSITIVE_INFINITY;

export const checked = (...lines: readonly Line[]): [Line, number][] => lines.map((line) => [line, CHECKED]);

/** Spreads what the records back of a group of lines over them, in order. */
export function spread(pesos: number, lines: readonly Line[], declared: Filed): [Line, number][] {
  let left = pesos;
  return lines.map((line) => {
    const backed = Math.min(left, valueIn(declared, line));
    left -= backed;
    return [line, backed];
  });
}

const ROUNDING = 100;

/** Whether more of each line pays more (1) or less (-1), now or through a balance. Absent where no sum says. */
export const directionsOf = derived(({ lines, lineOf }: Form): ReadonlyMap<Line, number> => {
  const directions = new Map<Line, number>();
  const visit = (line: Line | undefined, direction: number) => {
    if (!line || directions.has(line)) return;
    directions.set(line, direction);
    if (line.backing !== 'terms') return;
    for (const code of line.terms?.adds ?? []) visit(lineOf(code), direction);
    for (const code of line.terms?.subtracts ?? []) visit(lineOf(code), -direction);
  };
  for (const line of lines) if (line.moves) visit(line, line.moves);
  for (const line of lines) {
    const closing = lineOf(line.carriedFrom ?? '');
    if (closing) directions.set(line, -1).set(closing, -1);
  }
  return directions;
});

/** The pesos of each line of one return that nothing in hand backs. */
function unbackedIn({ codes }: Filed, form: Form, backed: ReadonlyMap<Line, number>) {
  const directions = directionsOf(form);
  // A table may leave a total out. Where a rule reads it as 0, so does this.
  const at = (code: number): number => {
    const line = form.lineOf(code);
    return codes[code] ?? (line?.formula && backed.get(line) !== CHECKED ? line.formula(at) : 0);
  };
  return (line: Line): number => {
    const { code, backing, formula, terms } = line;
    const direction = directions.get(line) ?? 0;
    const inHand = Math.max(0, backed.get(line) ?? 0);
    if (backing === 'informative' || inHand === CHECKED) return 0;
    const value = codes[code];
    if (backing === 'terms')
      return value === undefined || !formula ? 0 : above(direction * (formula(at) - value), ROUNDING);
    const stated = value ?? (terms ? at(code) : 0);
    const exposed = backing === 'nothing' || backing === 'report' ? Math.abs(stated) : -direction * stated;
    return above(exposed - inHand, inHand > 0 ? ROUNDING : 0);
  };
}

export interface Unchecked {
  form: Form;
  line: Line;
  obligation: Obligation;
  amount: number;
  /** The part of `amount` that returns declare, and did not merely save. */
  declared: number;
  periods: Period[];
}

/** By line, what the returns still open to the SII declare with no backing in hand. */
export const uncheckedOf = <Facts>(taxes: readonly TaxModule<Facts>[], facts: Facts): Unchecked[] =>
  taxes
    .filter((tax, index) => taxes.findIndex(({ form }) => form === tax.form) === index)
    .flatMap((first) => {
      const { form } = first;
      const own = taxes.filter((tax) => tax.form === form);
      const unchecked = new Map<Line, Unchecked>();
      for (const period of first.periods(facts).filter(isOpenReturn)) {
        const saved = new Map(own.flatMap((tax) => tax.saved?.(period, facts) ?? []));
        const unbacked = unbackedIn(
          period.declared,
          form,
          new Map(own.flatMap((tax) => tax.backing?.(period, facts) ?? [])),
        );
        const { codes } = period.declared;
        for (const line of form.lines.filter((each) => each.code in codes || each.terms || saved.has(each))) {
          const pesos = saved.get(line) ?? unbacked(line);
          if (pesos <= 0) continue;
          const { obligation } = own.find(({ sections }) => sections?.includes(line.section)) ?? first;
          const { amount = 0, declared = 0, periods = [] } = unchecked.get(line) ?? {};
          unchecked.set(line, {
            form,
            line,
            obligation,
            amount: amount + pesos,
            declared: saved.has(line) ? declared : declared + pesos,
            periods: [...periods, period.period],
          });
        }
      }
      return form.lines.flatMap((line) => unchecked.get(line) ?? []);
    });

const isOpenReturn = (period: TaxPeriod): period is TaxPeriod & { declared: Filed } =>
  period.declared !== null && !period.prescribed;
