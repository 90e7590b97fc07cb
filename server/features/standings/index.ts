export { endedPeriod, f29Of, filingOf } from './filing.ts';
export { headlineOf } from './headline.ts';
export { changedBetween, outdatedReasons, outdatedSince } from './outdated.ts';
export { assessmentSummaryOf, type Client, coveredOf, loadStanding, ownStanding, selectClients } from './read.ts';
export { isActiveIn } from './returns.ts';
export { viewCondition } from './views.ts';
export {
  markAllOutdated,
  markChanged,
  markOutdated,
  noteAssessment,
  noteProfile,
  noteRecords,
  noteRun,
  noteRunsStarted,
  openStandings,
  refreshReturns,
} from './write.ts';
