import type { BlindSpot, UncheckedAmount } from '../../../lib/contracts/assessment.ts';
import type { Obligation } from '../../../lib/domain/obligations.ts';
import { formatPesos } from '../../../lib/domain/pesos.ts';
import { directionsOf, type Unchecked } from '../engine/unchecked.ts';
import { enumerate } from '../engine/wording.ts';
import type { Facts } from '../facts/facts.ts';
import { F29 } from '../forms/f29/lines.ts';
import { sum } from '../rounding.ts';
import { TAX_MODULES } from '../taxes/list.ts';

/** Each belongs to the obligation that it keeps from being clear. */
export type Unseen = BlindSpot & { obligation: Obligation };

export const publishUnchecked = ({ form, line, amount, periods }: Unchecked): UncheckedAmount => ({
  form: form.name,
  code: String(line.code),
  label: line.label,
  amount,
  periods,
});

export function formatCodes(own: readonly Unchecked[]): string {
  const forms = [...new Set(own.map(({ form }) => form))].filter((form) => form !== F29);
  const codes = enumerate(own.map(({ line }) => String(line.code)));
  return `${own.length > 1 ? 'códigos' : 'código'} ${codes}${forms.map(({ name }) => ` del ${name}`).join('')}`;
}

/** Only like pesos are added up: a loss that suspends the PPM is no credit. */
function kindOf({ form, line, obligation }: Unchecked): string | null {
  const direction = directionsOf(form).get(line);
  if (!direction || (direction > 0 && line.backing !== 'nothing' && line.backing !== 'report')) return null;
  if (direction < 0 && obligation === 'income') return 'de gastos y créditos sin respaldo a la vista';
  if (direction < 0) return 'de créditos sin documentos a la vista';
  return `de ${obligation === 'withholdings' ? 'retenciones declaradas' : 'otros montos declarados'} sin respaldo a la vista`;
}

export function blindSpotsOf(facts: Facts, all: readonly Unchecked[]): Unseen[] {
  // What a report shows and no return declares yet, its own tax puts in words.
  const unchecked = all
    .map((each) => (each.line.backing === 'report' ? { ...each, amount: each.declared } : each))
    .filter(({ amount }) => amount > 0);
  const groupOf = (each: Unchecked) => `${each.form.name} ${each.obligation} ${kindOf(each) ?? each.line.code}`;
  const ofAmounts = unchecked.flatMap((first): Unseen[] => {
    const own = unchecked.filter((each) => groupOf(each) === groupOf(first));
    if (own[0] !== first) return [];
    const { obligation, line } = first;
    const kind = kindOf(first);
    const what = kind ? `${formatPesos(sum(own, ({ amount }) => amount))} ${kind}` : `el respaldo de «${line.label}»`;
    return [
      {
        obligation,
        topic: obligation === 'withholdings' || obligation === 'income' ? obligation : 'credits',
        text: `${what} (${formatCodes(own)})`,
      },
    ];
  });
  const ofTaxes = TAX_MODULES.flatMap(({ obligation, blindSpots }) =>
    (blindSpots?.(facts) ?? []).map((spot) => ({ ...spot, obligation })),
  );
  // Every F22 has outlays that nothing backs, so they say the least.
  return [...ofAmounts, ...ofTaxes].sort((a, b) => Number(a.topic === 'income') - Number(b.topic === 'income'));
}
