import { ApiError, isNotFound, UnreachableError } from './api-error.ts';
import { currentHost } from './current-host.ts';
import { noteServerTime } from './server-clock.ts';
import { setOnline } from './stores/connection.ts';
import { applySession } from './stores/session.ts';

export type QueryValues = Record<string, string | number | boolean | readonly string[] | null | undefined>;

interface RequestOptions {
  body?: object;
  signal?: AbortSignal;
  /** Sent with no token. */
  anonymous?: boolean;
}

/** What a proxy answers while the server behind it is down. */
const GATEWAY_STATUSES = [502, 504];

/** Lists are joined with commas, and empty values left out. */
export function withQuery(path: string, values: QueryValues): string {
  const given = Object.entries(values)
    .map(([name, value]) => [name, String(value ?? '')])
    .filter(([, value]) => value !== '');
  return given.length > 0 ? `${path}?${new URLSearchParams(given)}` : path;
}

async function reach<Result>(attempt: Promise<Result>, signal?: AbortSignal): Promise<Result> {
  try {
    return await attempt;
  } catch (cause) {
    if (signal?.aborted) throw cause;
    setOnline(false);
    throw new UnreachableError('The server did not answer.', { cause });
  }
}

async function liveToken(rejected?: string): Promise<string> {
  const token = await reach(currentHost().session.accessToken(rejected));
  if (token) return token;
  applySession({ user: null });
  throw new ApiError(401, { message: 'Tu sesión terminó. Ingresa de nuevo.' });
}

async function send(method: string, path: string, { body, signal, anonymous }: RequestOptions): Promise<Response> {
  const url = (await currentHost().serverUrl()) + path;
  const attempt = (token: string | undefined) => {
    const headers = new Headers(token ? { authorization: `Bearer ${token}` } : {});
    const isJson = body !== undefined && !(body instanceof FormData);
    if (isJson) headers.set('content-type', 'application/json');
    const payload = body instanceof FormData ? body : JSON.stringify(body);
    return reach(fetch(url, { method, headers, body: payload, signal, cache: 'no-store' }), signal);
  };
  const token = anonymous ? undefined : await liveToken();
  let response = await attempt(token);
  if (response.status === 401 && token) response = await attempt(await liveToken(token));
  setOnline(!GATEWAY_STATUSES.includes(response.status));
  if (!response.ok) throw new ApiError(response.status, await response.json().catch(() => null));
  noteServerTime(response);
  return response;
}

async function json<Reply>(method: string, path: string, options: RequestOptions = {}): Promise<Reply> {
  const text = await (await send(method, path, options)).text();
  return JSON.parse(text || 'null');
}

export const api = {
  get: <Reply>(path: string, options?: Omit<RequestOptions, 'body'>) => json<Reply>('GET', path, options),
  post: <Reply>(path: string, body: object = {}, signal?: AbortSignal) => json<Reply>('POST', path, { body, signal }),
  put: <Reply>(path: string, body: object) => json<Reply>('PUT', path, { body }),
  patch: <Reply>(path: string, body: object) => json<Reply>('PATCH', path, { body }),
  /** What a colleague already deleted is as deleted as the user wants it. */
  async delete(path: string): Promise<void> {
    await send('DELETE', path, {}).catch((error: unknown) => {
      if (!isNotFound(error)) throw error;
    });
  },
  /** A GET, or with a body a POST. The file has the name that the server gave it. */
  async file(path: string, body?: object): Promise<File> {
    const response = await send(body ? 'POST' : 'GET', path, { body });
    const [, name = 'sereno'] = /filename="(.+)"/.exec(response.headers.get('content-disposition') ?? '') ?? [];
    const content = await response.blob();
    return new File([content], name, { type: content.type });
  },
};
