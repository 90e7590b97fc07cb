import type { Feature } from '../../infra/feature.ts';
import { routes } from './routes.ts';

export { addSubject, type NewSubject } from './add.ts';
export { assign, ownerCondition } from './assign.ts';
export { markCredentials, readClave } from './credentials.ts';
export { partiesOf } from './parties.ts';
export { fillProfile, profileOf } from './profile.ts';
export { createdBetween, searchCondition } from './search.ts';
export {
  displayName,
  lockSubject,
  nameWithRut,
  requireSubject,
  type SubjectRow,
  subjectNotFound,
  toRiskSubject,
  whileSubjectExists,
} from './subject.ts';

export const portfolio: Feature = { routes };
