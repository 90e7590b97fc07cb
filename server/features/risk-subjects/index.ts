import type { Feature } from '../../infra/feature.ts';
import { routes } from './routes.ts';

export { addSubject, type NewSubject } from './add.ts';
export { markCredentials, readClave } from './credentials.ts';
export { periodFallingDue } from './f29-state.ts';
export { recordRun } from './latest-run.ts';
export { fillProfile, profileOf } from './profile.ts';
export {
  displayName,
  nameWithRut,
  requireSubject,
  type SubjectRow,
  subjectNotFound,
  toRiskSubject,
} from './subject.ts';
export { viewCondition } from './views.ts';

export const portfolio: Feature = { routes };
