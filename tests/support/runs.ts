import { type Client, succeeded } from './client.ts';
import { eventually } from './eventually.ts';

export const fetched = async (client: Client, path: string) => succeeded(await client.get(path));

export const startRun = async (client: Client, riskSubjectId: string) =>
  succeeded(await client.post('/api/pipelines', { riskSubjectId }));

export const batchEnded = (client: Client, id: string) =>
  eventually(async () => {
    const batch = await fetched(client, `/api/pipelines/batch/${id}`);
    return batch.finished === batch.total && batch;
  });

export const evaluateAll = async (client: Client, riskSubjectIds?: string[]) =>
  batchEnded(client, succeeded(await client.post('/api/pipelines/batch', { riskSubjectIds })).id);

/** The user's pending notifications, which it then acknowledges, as the extension does. */
export async function takeNotifications(client: Client) {
  const { notifications } = await fetched(client, '/api/notifications');
  succeeded(await client.post('/api/notifications/acknowledge', { ids: notifications.map(({ id }) => id) }));
  return notifications;
}

export const updatesOf = (socket, pipelineId: string) =>
  socket.events
    .filter(({ name, payload }) => name === 'pipelineStatusUpdate' && payload.pipelineId === pipelineId)
    .map(({ payload }) => payload);

export async function addColleague(server, admin: Client, name = 'Bruno Colega'): Promise<Client> {
  const { token } = succeeded(await admin.post('/api/members/invitations', {}));
  return server.signUp({ name, invitation: token });
}
