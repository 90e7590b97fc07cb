export { type PlanOptions, planCorrections } from '../forms/f29/corrections/plan.ts';
export { differingCodes } from '../forms/f29/draft/compare.ts';
export { type Drafted, draft } from '../forms/f29/draft/draft.ts';
export type { Typed } from '../forms/f29/draft/form.ts';
export { readTypedValues } from '../forms/f29/draft/typed-values.ts';
export { type Assessed, type AssessOptions, assess } from './assess.ts';
export { indexCarriedCredit } from './carried-credit.ts';
export { inPlainWords, RULES_VERSION, ruleCatalogue } from './catalogue.ts';
export { counterpartyBodies } from './counterparties.ts';
export { f29Deadline, noPaymentDeadline, postponedDeadline } from './deadline.ts';
export { parameterDoubt } from './parameters/doubts.ts';
export {
  buildParameters,
  entryAt,
  interestRateOf,
  ipcOf,
  isHoliday,
  type Parameters,
  ufOf,
  utmOf,
  vatRateOf,
} from './parameters/parameters.ts';
export { parameterProblem, type TableState, tableStates } from './parameters/table-states.ts';
export { expositionAreas } from './result/areas.ts';
export { compareAssessments, wasCheckedAgain } from './result/changes.ts';
