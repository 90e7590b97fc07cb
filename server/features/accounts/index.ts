export { audit, recordAudit } from './audit.ts';
export { authenticator } from './auth/authenticate.ts';
export { resetPassword } from './auth/password-resets.ts';
export { requirePassword } from './auth/passwords.ts';
export { auth } from './auth/routes.ts';
export { assertMaySetUp, hasAccounts, setupToken } from './auth/sign-up.ts';
export {
  announcePending,
  type NewNotification,
  notificationsFeature,
  notify,
  withdrawSummariesOf,
} from './notifications.ts';
export { loadFirm } from './workspaces/firm.ts';
export { listMembers, requireMember } from './workspaces/members.ts';
export { assertWithinQuota } from './workspaces/quotas.ts';
export { workspaces } from './workspaces/routes.ts';
export { isDue, onlineSourcesEnabled, readWorkspace } from './workspaces/workspace-settings.ts';
