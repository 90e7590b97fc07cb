import type { Feature } from '../../infra/feature.ts';
import { memberRoutes } from './member-routes.ts';
import { planRoutes } from './quotas.ts';
import { settingsRoutes } from './workspace-settings.ts';

export { redeemInvitation } from './invitations.ts';
export { assertWithinQuota } from './quotas.ts';
export { onlineSourcesEnabled } from './workspace-settings.ts';

export const workspaces: Feature = {
  routes(api, services) {
    memberRoutes(api, services);
    settingsRoutes(api, services);
    planRoutes(api, services);
  },
};
