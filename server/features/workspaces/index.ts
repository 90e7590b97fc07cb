import type { Feature } from '../../infra/feature.ts';
import { invitationRoutes } from './invitations.ts';
import { memberRoutes } from './member-routes.ts';
import { planRoutes } from './quotas.ts';
import { settingsRoutes } from './workspace-settings.ts';

export { findInvitation, redeemInvitation } from './invitations.ts';
export { assertWithinQuota } from './quotas.ts';
export { onlineSourcesEnabled } from './workspace-settings.ts';

export const workspaces: Feature = {
  routes(api, services) {
    memberRoutes(api, services);
    invitationRoutes(api, services);
    settingsRoutes(api, services);
    planRoutes(api, services);
  },
};
