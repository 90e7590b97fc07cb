import type { Line } from '../../engine/form.ts';
import { checked } from '../../engine/unchecked.ts';
import { LEAST_TOLERANCE } from '../../facts/registered.ts';
import { type MonthlyTax, ON_THE_F29 } from '../../facts/scopes.ts';
import { f29 } from '../../forms/f29/lines.ts';
import { awaitedIn, backingOf, OWN_FEES, pendingIn } from '../withholding/settlement.ts';
import { odditiesOf } from './habits.ts';
import { ppmMissing } from './rules/ppm-missing.ts';
import { ppmShortfall } from './rules/ppm-shortfall.ts';

/** Monthly advances on the income tax. */
export const ppm: MonthlyTax = {
  ...ON_THE_F29,
  obligation: 'other-taxes',
  rules: [ppmShortfall, ppmMissing],
  sections: [f29.ppm.section],
  backing: (month, facts) => [...checked(f29.ppm), ...backingOf(OWN_FEES, month, facts)],
  saved: (month, facts) => [
    ...pendingIn(OWN_FEES, month, facts),
    ...(odditiesOf(facts).get(month.period) ?? []).flatMap(({ line, pesos, signal }): [Line, number][] =>
      signal || pesos <= LEAST_TOLERANCE ? [] : [[line, pesos]],
    ),
  ],
  blindSpots: (facts) => awaitedIn(OWN_FEES, facts).map((text) => ({ topic: 'withholdings', text })),
};
