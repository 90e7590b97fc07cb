import type { Feature } from '../../../infra/feature.ts';
import { accountRoutes } from './account-routes.ts';
import { forgetOldAttempts } from './login-limits.ts';
import { sessionRoutes } from './session-routes.ts';
import { forgetExpiredSessions } from './sessions.ts';

export const auth: Feature = {
  routes: (services) => ({ ...sessionRoutes(services), ...accountRoutes(services) }),
  jobs: [
    {
      name: 'forget-expired-sessions',
      cron: '17 4 * * *',
      async run(_data, { services }) {
        await forgetExpiredSessions(services.db);
        await forgetOldAttempts(services.db);
      },
    },
  ],
};
