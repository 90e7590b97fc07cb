import { acknowledgeRequest, notificationList } from '../../../../lib/contracts/notification.ts';
import type { Feature } from '../../../infra/feature.ts';
import { acknowledge, dropExpired, pendingNotifications } from './store.ts';

const shared = { tags: ['notifications'], response: { 200: notificationList } };

export const notificationsFeature: Feature = {
  routes(api, { db }) {
    api.get(
      '/api/notifications',
      { schema: { ...shared, summary: "List the user's pending notifications" } },
      async ({ user }) => ({ notifications: await pendingNotifications(db, user) }),
    );

    api.post(
      '/api/notifications/acknowledge',
      { schema: { ...shared, summary: 'Mark notifications as shown, and list the rest', body: acknowledgeRequest } },
      async ({ user, body }) => {
        await acknowledge(db, user.userId, body.ids);
        return { notifications: await pendingNotifications(db, user) };
      },
    );
  },
  jobs: [{ name: 'notifications-expire', cron: '20 4 * * *', run: (_, { services }) => dropExpired(services.db) }],
};
