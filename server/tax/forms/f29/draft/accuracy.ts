import type { Accuracy } from '../../../../../lib/contracts/accuracy.ts';
import type { CalendarDate } from '../../../../../lib/domain/calendar-date.ts';
import type { Period } from '../../../../../lib/domain/period.ts';
import { type Explanations, examine } from '../../../engine/examine.ts';
import type { Codes } from '../../../engine/form.ts';
import { gatherFacts } from '../../../facts/facts.ts';
import { LEAST_TOLERANCE } from '../../../facts/registered.ts';
import { meets } from '../../../facts/scopes.ts';
import type { Parameters } from '../../../parameters/parameters.ts';
import type { TaxpayerRecords } from '../../../records/taxpayer-records.ts';
import { sum } from '../../../rounding.ts';
import { withCount } from '../lines.ts';
import { figuresOf } from './figures.ts';
import { asserted, MONTHS_OF_RECORD, missesIn } from './proof.ts';
import { blankF29, situationOf, type Taxes } from './situation.ts';

/** Counts by a key such as `filed 502 matched`, which add up over clients. */
export type Counts = Record<string, number>;

const ENTERED = blankF29('9999-12')
  .lines.flatMap(withCount)
  .filter(({ formula }) => !formula);

/** How one taxpayer's drafts did against its returns and the SII's propuestas, and what became of its findings. */
export function countAccuracy(
  taxes: Taxes,
  records: TaxpayerRecords,
  asOf: CalendarDate,
  parameters: Parameters,
  { explanations, proposals }: { explanations: Explanations; proposals: ReadonlyMap<Period, Codes> },
): Counts {
  const facts = gatherFacts(records, asOf, parameters);
  const examination = examine(taxes.modules, facts, explanations);
  const counts: Counts = {};
  const count = (key: string, good: boolean) => {
    counts[key] = (counts[key] ?? 0) + 1;
    counts[`${key} good`] = (counts[`${key} good`] ?? 0) + Number(good);
  };
  const filed = facts.months.filter(({ declared }) => declared).slice(-MONTHS_OF_RECORD);
  for (const month of facts.months) {
    const proposal = proposals.get(month.period);
    if (!month.sales || !month.purchases || !(proposal || filed.includes(month))) continue;
    const figures = figuresOf(situationOf(taxes, facts, examination, month.period, {}));
    const isFiled = filed.includes(month) && meets(month, ['declared']);
    if (isFiled) count('months', missesIn(month, figures, taxes).length === 0);
    for (const line of ENTERED) {
      const drafted = asserted(figures, line.code);
      const compare = (against: string, stated = 0) => {
        const tolerance = line.unit === 'pesos' ? LEAST_TOLERANCE : 0;
        if (drafted !== null && (drafted || stated))
          count(`${against} ${line.code}`, Math.abs(drafted - stated) <= tolerance);
      };
      const declared = month.declared?.codes[line.code];
      // A table of returns may leave out the boxes that only inform, and a propuesta has only what the SII can see.
      if (isFiled && (declared || line.backing !== 'informative')) compare('filed', declared);
      if (isFiled && declared && drafted === null) count(`asked ${line.code}`, true);
      if (proposal && (line.code in proposal || line.from)) compare('proposal', proposal[line.code]);
    }
  }
  for (const { rule, explained } of examination.raised) count(`rule ${rule}`, explained !== null);
  return counts;
}

export function addUpAccuracy({ modules }: Taxes, clients: readonly Counts[]): Omit<Accuracy, 'rulesVersion'> {
  const total = (key: string) => sum(clients, (counts) => counts[key] ?? 0);
  const tally = (key: string) => ({ compared: total(key), matched: total(`${key} good`) });
  return {
    clients: clients.filter(({ months }) => months).length,
    months: tally('months'),
    codes: ENTERED.map(({ code, label }) => ({
      code: String(code),
      label,
      filed: tally(`filed ${code}`),
      asked: total(`asked ${code}`),
      proposal: tally(`proposal ${code}`),
    })).filter(({ filed, asked, proposal }) => filed.compared + asked + proposal.compared > 0),
    rules: modules
      .flatMap(({ rules }) => rules)
      .map(({ id, title }) => ({ rule: id, title, findings: total(`rule ${id}`), explained: total(`rule ${id} good`) }))
      .filter(({ findings }) => findings > 0),
  };
}
