import type { Period } from '../../lib/domain/period.ts';
import { planF29Corrections } from './forms/f29/corrections/plan.ts';
import { addUpAccuracy, countAccuracy } from './forms/f29/draft/accuracy.ts';
import { draftF29 } from './forms/f29/draft/draft.ts';
import { blankF29 } from './forms/f29/draft/situation.ts';
import { readTypedInto } from './forms/typed-values.ts';
import { F29_TAXES } from './taxes/list.ts';

export { type AssessOptions, assess } from './assessment/assess.ts';
export { compareAssessments, wasCheckedAgain } from './assessment/changes.ts';
export { expositionAreas } from './assessment/checks.ts';
export type { Drafted, Typed } from './engine/draft.ts';
export type { PlanOptions } from './forms/f29/corrections/plan.ts';
export { differingCodes } from './forms/f29/draft/compare.ts';
export { IDLE } from './forms/f29/draft/draft.ts';
export * from './forms/f29/due.ts';
export * from './parameters/parameters.ts';
export { parameterDoubt, parameterProblem, tableStates } from './parameters/table-states.ts';
export { estimateF22, readTypedIntoYear, whyNoEstimate } from './taxes/income/estimate/estimate.ts';
export { sheetOf } from './taxes/income/sheet/sheet.ts';
export { summarizeYear } from './taxes/income/summary.ts';
export { indexCarriedCredit } from './taxes/iva/carried-credit.ts';
export { inPlainWords, RULES_VERSION, ruleCatalogue } from './taxes/list.ts';

export const draft = draftF29.bind(null, F29_TAXES);
export const planCorrections = planF29Corrections.bind(null, F29_TAXES);

export const readTypedValues = (entries: Parameters<typeof readTypedInto>[1], period: Period) =>
  readTypedInto(blankF29(period), entries);
export const accuracyOf = countAccuracy.bind(null, F29_TAXES);
export const sumAccuracy = addUpAccuracy.bind(null, F29_TAXES);
