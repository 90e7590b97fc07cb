import type { Feature } from '../../../infra/feature.ts';
import { acknowledge, dropExpired, pendingNotifications } from './store.ts';

export const notificationsFeature: Feature = {
  routes: ({ db }) => ({
    listNotifications: async ({ user }) => ({ notifications: await pendingNotifications(db, user) }),

    async acknowledgeNotifications({ user, body }) {
      await acknowledge(db, user.userId, body.ids);
      return { notifications: await pendingNotifications(db, user) };
    },
  }),
  jobs: [{ name: 'notifications-expire', cron: '20 4 * * *', run: (_, { services }) => dropExpired(services.db) }],
};
