export { connectShared } from './connect.ts';
export { report, reporting, type SourceContext, whyOffline, willFetch, withResumeTime } from './context.ts';
export { holdNotice, holdRequests } from './hold.ts';
export { withLease } from './lease.ts';
export { endIfWithdrawn, refreshed, visit, whySkipped } from './visit.ts';
