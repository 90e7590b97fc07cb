import type { RuleCatalogue } from '../../../lib/contracts/finding.ts';
import type { Rule } from '../engine/rule.ts';
import type { TaxModule } from '../engine/tax-module.ts';
import type { Facts } from '../facts/facts.ts';
import type { Taxes } from '../forms/f29/draft/situation.ts';
import { additional } from './additional/additional.ts';
import { filing } from './filing/filing.ts';
import { billedIn } from './giros/facts.ts';
import { giros } from './giros/giros.ts';
import { collectsPpm, income } from './income/income.ts';
import { ivaDraft } from './iva/draft.ts';
import { iva } from './iva/iva.ts';
import { ppmDraft } from './ppm/draft.ts';
import { ppm } from './ppm/ppm.ts';
import { withholdingDraft } from './withholding/draft.ts';
import { withholding } from './withholding/withholding.ts';

export const TAX_MODULES: readonly TaxModule<Facts>[] = [filing, iva, additional, withholding, ppm, giros, income];

export const F29_TAXES: Taxes = {
  modules: TAX_MODULES,
  drafts: [ivaDraft, withholdingDraft, ppmDraft, { billed: billedIn }, { collectsPpm }],
};

/** Raise it whenever the same records could give another result. Stored assessments keep the one that made them. */
export const RULES_VERSION = '2026.12.4';

const RULES: readonly Rule[] = TAX_MODULES.flatMap(({ rules }) => rules);

export const ruleCatalogue = (): RuleCatalogue => ({
  rulesVersion: RULES_VERSION,
  risks: RULES.map((rule) => {
    const { id, title, area, description, basis, innocentCauses, nextStep } = rule;
    return { id, title, class: rule.class, area, description, basis, innocentCauses, nextStep };
  }),
});

/** A stored assessment may hold a finding of a rule that is gone. */
export const inPlainWords = ({ rule, title }: { rule: string; title: string }): string =>
  RULES.find(({ id }) => id === rule)?.forClient ?? `${title}.`;
