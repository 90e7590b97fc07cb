import type { HostSession } from '@/lib/client/host';

/** A GET, or with a body a POST. Throws unless the server accepts it. */
export type CallServer = <Reply>(path: string, body?: object) => Promise<Reply>;

const TIMEOUT_MS = 20_000;

export function serverCalls(serverUrl: () => Promise<string>, session: HostSession): CallServer {
  async function send(path: string, body: object | undefined, rejected?: string): Promise<Response> {
    const token = await session.accessToken(rejected);
    if (!token) throw new Error('Signed out.');
    const response = await fetch((await serverUrl()) + path, {
      method: body ? 'POST' : 'GET',
      headers: { authorization: `Bearer ${token}`, ...(body && { 'content-type': 'application/json' }) },
      body: JSON.stringify(body),
      cache: 'no-store',
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    return response.status === 401 && !rejected ? send(path, body, token) : response;
  }

  return async (path, body) => {
    const response = await send(path, body);
    if (!response.ok) throw new Error(`${path} answered ${response.status}.`);
    return JSON.parse((await response.text()) || 'null');
  };
}
