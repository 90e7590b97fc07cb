import type { Feature } from '../../../infra/feature.ts';
import { firmRoutes } from './firm.ts';
import { invitationRoutes } from './invitations.ts';
import { memberRoutes } from './member-routes.ts';
import { planRoutes } from './quotas.ts';
import { settingsRoutes } from './workspace-settings.ts';

export const workspaces: Feature = {
  routes(api, services) {
    memberRoutes(api, services);
    invitationRoutes(api, services);
    settingsRoutes(api, services);
    firmRoutes(api, services);
    planRoutes(api, services);
  },
};
