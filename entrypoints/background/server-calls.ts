import type { HostSession } from '@/lib/client/host';
import { type AnyInput, type InputOf, requestFor } from '@/lib/client/request';
import type { ReplyOf, RouteName } from '@/lib/contracts/routes';

/** Throws unless the server accepts it. */
export type CallServer = <Name extends RouteName>(name: Name, input: InputOf<Name>) => Promise<ReplyOf<Name>>;

const TIMEOUT_MS = 20_000;

export function serverCalls(serverUrl: () => Promise<string>, session: HostSession): CallServer {
  async function send(name: RouteName, input: AnyInput, rejected?: string): Promise<Response> {
    const token = await session.accessToken(rejected);
    if (!token) throw new Error('Signed out.');
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    const response = await fetch(...requestFor(await serverUrl(), name, input, { signal }, token));
    return response.status === 401 && !rejected ? send(name, input, token) : response;
  }

  return async (name, input) => {
    const response = await send(name, input as AnyInput);
    if (!response.ok) throw new Error(`${name} answered ${response.status}.`);
    return JSON.parse((await response.text()) || 'null');
  };
}
