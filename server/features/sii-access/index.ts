export { report, reporting, type SourceContext, whyOffline, willFetch } from './context.ts';
export { type Lease, withLease } from './lease.ts';
export { claveToTry } from './login-guard.ts';
export { sharedPace } from './pace.ts';
export { closeLeftSession, signedIn } from './signed-in.ts';
