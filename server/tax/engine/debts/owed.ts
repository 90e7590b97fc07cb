import type { Replays } from '../../taxes/iva/replay/replay.ts';
import { TAX_MODULES } from '../../taxes/list.ts';
import type { Facts } from '../facts/facts.ts';
import type { Raised } from '../result/findings.ts';
import type { Owed } from './debts.ts';

/** All that the taxes say is owed: what findings claim, what missing returns left unpaid, and each tax's own debts. */
export function owedUnder(findings: readonly Raised[], facts: Facts, replays: Replays): Owed[] {
  const claimed = findings.flatMap((finding) =>
    (finding.explained ? [] : finding.debts).flatMap((claim): Owed[] => {
      const period = claim.period ?? finding.period;
      return period && finding.class !== 'signal' ? [{ ...claim, period, class: finding.class }] : [];
    }),
  );
  const unfiled = replays.determined
    .filter(({ month, adjustment }) => month.f29 === 'missing' && !adjustment.absence)
    .flatMap(({ month }) =>
      TAX_MODULES.flatMap((tax) => tax.unfiled?.(month) ?? []).map(
        (claim): Owed => ({ ...claim, period: month.period, class: 'determined' }),
      ),
    );
  const others = [...claimed, ...unfiled];
  return [...others, ...TAX_MODULES.flatMap((tax) => tax.debts?.({ facts, replays, others }) ?? [])];
}
