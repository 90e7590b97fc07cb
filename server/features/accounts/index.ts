export { recordAudit } from './audit.ts';
export { authenticator } from './auth/authenticate.ts';
export { resetPassword } from './auth/password-resets.ts';
export { requirePassword } from './auth/passwords.ts';
export { assertMaySetUp, hasAccounts, setupToken } from './auth/sign-up.ts';
export { accounts } from './feature.ts';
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
