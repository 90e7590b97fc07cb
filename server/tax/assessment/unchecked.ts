import type { BlindSpot, UncheckedAmount } from '../../../lib/contracts/assessment.ts';
import { formatPesos } from '../../../lib/domain/pesos.ts';
import { type Line, valueIn } from '../engine/form.ts';
import type { TaxModule } from '../engine/tax-module.ts';
import { enumerate } from '../engine/wording.ts';
import type { Facts } from '../facts/facts.ts';
import { LEAST_TOLERANCE } from '../facts/registered.ts';
import { lineOf } from '../forms/f29/lines.ts';
import { above, sum } from '../rounding.ts';
import { TAX_MODULES } from '../taxes/list.ts';

/** By code, what the returns declare of the audited lines that no record in hand backs. */
export const uncheckedOf = (taxes: readonly TaxModule<Facts>[], facts: Facts): UncheckedAmount[] =>
  [...new Map(taxes.map((tax) => [tax.form, tax.periods(facts)]))].flatMap(([form, periods]) => {
    const filed = periods.flatMap(({ declared, ...period }) => {
      if (!declared) return [];
      const own = taxes.filter((tax) => tax.form === form);
      const backed = new Map(own.flatMap((tax) => tax.backing?.({ ...period, declared }, facts) ?? []));
      const uncheckedIn = (line: Line) => {
        const backing = Math.max(0, backed.get(line) ?? 0);
        return above(valueIn(declared, line) - backing, backing > 0 ? LEAST_TOLERANCE : 0);
      };
      return { period: period.period, uncheckedIn };
    });
    return form.lines.flatMap((line) => {
      const own = line.audited ? filed.filter(({ uncheckedIn }) => uncheckedIn(line) > 0) : [];
      if (own.length === 0) return [];
      const amount = sum(own, ({ uncheckedIn }) => uncheckedIn(line));
      return { code: String(line.code), label: line.label, amount, periods: own.map(({ period }) => period) };
    });
  });

const UNBACKED = [
  ['credit', 'credits', 'de créditos sin documentos a la vista'],
  ['owed-for-others', 'withholdings', 'de retenciones declaradas sin respaldo a la vista'],
] as const;

export function blindSpotsOf(facts: Facts, unchecked: readonly UncheckedAmount[]): BlindSpot[] {
  const ofTaxes = TAX_MODULES.flatMap((tax) => tax.blindSpots?.(facts) ?? []);
  const ofAmounts = UNBACKED.flatMap(([audited, topic, what]): BlindSpot[] => {
    const own = unchecked.filter(({ code }) => lineOf(code)?.audited === audited);
    if (own.length === 0) return [];
    const codes = `${own.length > 1 ? 'códigos' : 'código'} ${enumerate(own.map(({ code }) => code))}`;
    return [{ topic, text: `${formatPesos(sum(own, ({ amount }) => amount))} ${what} (${codes})` }];
  });
  return [...ofAmounts, ...ofTaxes];
}
