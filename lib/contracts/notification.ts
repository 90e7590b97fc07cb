import { z } from 'zod';
import { id, instant } from './scalars.ts';

/** Worded by the server under the user's setting. It waits until a client acknowledges it. */
export const notification = z.object({
  id,
  title: z.string(),
  message: z.string(),
  /** The app's route that a click opens. */
  path: z.string(),
  createdAt: instant,
});

export const notificationList = z.object({ notifications: z.array(notification) });

export const acknowledgeRequest = z.object({ ids: z.array(id).max(1000) });

export type Notification = z.infer<typeof notification>;
