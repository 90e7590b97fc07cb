import type { Feature } from '../../infra/feature.ts';
import { noticeRoutes } from './notices/routes.ts';
import { indicatorsJob } from './parameters/indicators.ts';
import { parameterRoutes } from './parameters/routes.ts';
import { paymentRoutes } from './payments.ts';
import { subjectRoutes } from './subjects/routes.ts';

export { keepSiiNotices, loadNotices } from './notices/store.ts';
export { refreshIndicators } from './parameters/indicators.ts';
export { loadParameters, loadParameterValues } from './parameters/store.ts';
export { loadPaidMarks } from './payments.ts';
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
export { fillProfile } from './subjects/profile.ts';
export {
  displayName,
  lockChosen,
  lockSubject,
  nameWithRut,
  partiesOf,
  profileOf,
  requireSubject,
  type SubjectRow,
  subjectNotFound,
  toRiskSubject,
  whileSubjectExists,
} from './subjects/subject.ts';

export const clients: Feature = {
  routes: [subjectRoutes, parameterRoutes, noticeRoutes, paymentRoutes],
  jobs: [indicatorsJob],
};
