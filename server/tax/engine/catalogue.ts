import type { RuleCatalogue } from '../../../lib/contracts/finding.ts';
import { TAX_MODULES } from '../taxes/list.ts';
import type { Rule } from './rules/rule.ts';

/** Raise it whenever the same records could give another result. Stored assessments keep the one that made them. */
export const RULES_VERSION = '2026.12.3';

export const RULES: readonly Rule[] = TAX_MODULES.flatMap(({ rules }) => rules);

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
