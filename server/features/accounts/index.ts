import type { Feature } from '../../infra/feature.ts';
import { auditRoutes } from './audit.ts';
import { accountRoutes, sessionRoutes } from './auth/account-routes.ts';
import { apiKeyRoutes } from './auth/api-keys.ts';
import { forgetOldAttempts } from './auth/login-limits.ts';
import { secondFactorRoutes } from './auth/second-factor.ts';
import { forgetExpiredSessions } from './auth/sessions.ts';
import { dropExpired, notificationRoutes } from './notifications.ts';
import { firmRoutes } from './workspaces/firm.ts';
import { invitationRoutes } from './workspaces/invitations.ts';
import { memberRoutes } from './workspaces/members.ts';
import { planRoutes } from './workspaces/quotas.ts';
import { settingsRoutes } from './workspaces/workspace-settings.ts';

export { recordAudit } from './audit.ts';
export { authenticator } from './auth/authenticate.ts';
export { resetPassword } from './auth/password-resets.ts';
export { requirePassword } from './auth/passwords.ts';
export { assertMaySetUp, hasAccounts, setupToken } from './auth/sign-up.ts';
export {
  announcePending,
  type NewNotification,
  notify,
  withdrawSummariesOf,
} from './notifications.ts';
export { loadFirm } from './workspaces/firm.ts';
export { listMembers, requireMember } from './workspaces/members.ts';
export { assertWithinQuota } from './workspaces/quotas.ts';
export { isDue, onlineSourcesEnabled, readWorkspace } from './workspaces/workspace-settings.ts';

export const accounts: Feature = {
  routes: [
    sessionRoutes,
    accountRoutes,
    secondFactorRoutes,
    apiKeyRoutes,
    memberRoutes,
    invitationRoutes,
    settingsRoutes,
    firmRoutes,
    planRoutes,
    auditRoutes,
    notificationRoutes,
  ],
  jobs: [
    { name: 'notifications-expire', everyMinutes: 24 * 60, run: (_, { services }) => dropExpired(services.db) },
    {
      name: 'forget-expired-sessions',
      everyMinutes: 24 * 60,
      async run(_data, { services }) {
        await forgetExpiredSessions(services.db);
        await forgetOldAttempts(services.db);
      },
    },
  ],
};
