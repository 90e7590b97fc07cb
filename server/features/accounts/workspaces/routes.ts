import type { Feature } from '../../../infra/feature.ts';
import { firmRoutes } from './firm.ts';
import { invitationRoutes } from './invitations.ts';
import { memberRoutes } from './members.ts';
import { planRoutes } from './quotas.ts';
import { settingsRoutes } from './workspace-settings.ts';

export const workspaces: Feature = {
  routes: (services) => ({
    ...memberRoutes(services),
    ...invitationRoutes(services),
    ...settingsRoutes(services),
    ...firmRoutes(services),
    ...planRoutes(services),
  }),
};
