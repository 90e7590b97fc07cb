import { io } from 'socket.io-client';
import { eventually } from './eventually.ts';

export const PASSWORD = 'un-secreto-de-prueba';

/** A program that talks to the server over HTTP, with a bearer token and the refresh cookie. */
export class Client {
  url: string;
  token?: string;
  cookie?: string;
  email?: string;
  password = PASSWORD;

  constructor(url: string) {
    this.url = url;
  }

  /** The same session, against another node. */
  at(url: string): Client {
    return Object.assign(new Client(url), { token: this.token, cookie: this.cookie, email: this.email });
  }

  get userId(): string {
    return JSON.parse(Buffer.from(this.token.split('.')[1], 'base64url').toString()).sub;
  }

  /** `body` is the parsed JSON, or a Buffer for anything else. */
  async request(method: string, path: string, body?: unknown, headers: Record<string, string> = {}) {
    const isJson = body !== undefined && !(body instanceof FormData);
    const response = await fetch(this.url + path, {
      method,
      body: isJson ? JSON.stringify(body) : (body as FormData),
      headers: {
        ...(isJson && { 'content-type': 'application/json' }),
        ...(this.token && { authorization: `Bearer ${this.token}` }),
        ...(this.cookie && { cookie: this.cookie }),
        ...headers,
      },
    });
    const bytes = Buffer.from(await response.arrayBuffer());
    const reply = response.headers.get('content-type')?.includes('json') ? JSON.parse(bytes.toString()) : bytes;
    this.cookie = response.headers.get('set-cookie')?.split(';')[0] ?? this.cookie;
    this.token = reply?.access_token ?? this.token;
    return { status: response.status, body: reply, headers: response.headers };
  }

  get = (path: string) => this.request('GET', path);
  post = (path: string, body?: unknown) => this.request('POST', path, body);
  put = (path: string, body?: unknown) => this.request('PUT', path, body);
  patch = (path: string, body?: unknown) => this.request('PATCH', path, body);
  delete = (path: string) => this.request('DELETE', path);

  login = (email = this.email, password = this.password) => this.post('/api/auth/login', { username: email, password });

  upload(name: string, content: string | Uint8Array, fields: Record<string, string> = {}) {
    const form = new FormData();
    for (const [field, value] of Object.entries(fields)) form.append(field, value);
    form.append('file', new Blob([content]), name);
    return this.post('/api/query/upload', form);
  }

  /** Gives the new subject. */
  async addSubject(rut: string, fields: object = {}) {
    return succeeded(await this.post('/api/risk-subjects', { riskRut: rut, ...fields }));
  }

  /** Gives the pipeline once it has ended. */
  ended(pipelineId: string) {
    return eventually(async () => {
      const pipeline = succeeded(await this.get(`/api/pipelines/${pipelineId}`));
      return pipeline.status >= 5 && pipeline;
    });
  }

  /** A run of this user's own. One of the server's that has already begun is given in its place, so that is waited out. */
  async evaluate(riskSubjectId: string, asOf?: string) {
    const run = await this.ended(succeeded(await this.post('/api/pipelines', { riskSubjectId, asOf }))._id);
    return run.automatic ? this.evaluate(riskSubjectId, asOf) : run;
  }

  /** A connected socket.io client whose `events` holds each `{name, payload}` received. */
  async socket(options: object = {}) {
    const socket = io(this.url, {
      path: '/ws/risk-pipeline',
      transports: ['websocket'],
      auth: { token: this.token },
      reconnection: false,
      forceNew: true,
      autoUnref: true,
      ...options,
    });
    const events = [];
    socket.onAny((name, payload) => events.push({ name, payload }));
    await new Promise((resolve, reject) => socket.once('connect', () => resolve(null)).once('connect_error', reject));
    return Object.assign(socket, { events });
  }
}

export function succeeded({ status, body }) {
  if (status >= 300) throw new Error(`HTTP ${status}: ${JSON.stringify(body)}`);
  return body;
}
