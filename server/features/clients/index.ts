export { keepSiiNotices } from './notices/from-sii.ts';
export { noticesFeature } from './notices/routes.ts';
export { loadNotices } from './notices/store.ts';
export { refreshIndicators } from './parameters/indicators.ts';
export { parametersFeature } from './parameters/routes.ts';
export { loadParameters, loadParameterValues } from './parameters/store.ts';
export { loadPaidMarks, paymentsFeature } from './payments.ts';
export { LIST_TITLES } from './registry/entries.ts';
export { listedCompany, listedNames, registryProfile, supplierFacts } from './registry/look-ups.ts';
export { publishList } from './registry/publish.ts';
export { readLists } from './registry/read-lists.ts';
export { type ImportedList, registryState, statisticsOf } from './registry/store.ts';
export { endedPeriod, filingOf, unseenReturns } from './standings/filing.ts';
export { headlineOf } from './standings/headline.ts';
export { inputsChanged, queueRefresh, REFRESH_JOB, type RefreshTicket } from './standings/inputs-changed.ts';
export { changedBetween, outdatedReasons, outdatedSince } from './standings/outdated.ts';
export {
  assessmentSummaryOf,
  type Client,
  coveredOf,
  loadStanding,
  lockSubjects,
  ownStanding,
  selectClients,
} from './standings/read.ts';
export { viewCondition } from './standings/views.ts';
export {
  markChanged,
  noteAssessment,
  noteRecords,
  noteRun,
  noteRunsStarted,
  refreshReturns,
} from './standings/write.ts';
export { addSubject } from './subjects/add.ts';
export { assign, ownerCondition } from './subjects/assign.ts';
export { markCredentials, readClave } from './subjects/credentials.ts';
export { createdBetween, searchCondition } from './subjects/list.ts';
export { fillProfile, profileOf } from './subjects/profile.ts';
export { portfolio } from './subjects/routes.ts';
export {
  displayName,
  lockSubject,
  nameWithRut,
  partiesOf,
  requireSubject,
  type SubjectRow,
  subjectNotFound,
  toRiskSubject,
  whileSubjectExists,
} from './subjects/subject.ts';
