import type { LoginRequest, Role, SignupRequest } from '../contracts/auth.ts';
import type { Progress } from '../contracts/pipeline.ts';
import type { SocketEvents } from '../contracts/socket.ts';
import type { Rut } from '../domain/rut.ts';

export type Unsubscribe = () => void;

export interface SessionUser {
  id: string;
  email: string;
  name: string;
  role: Role;
}

/** A user stays signed in while the server is out of reach: only the server's refusal ends a session. */
export interface SessionState {
  user: SessionUser | null;
}

export interface HostSession {
  /** Resumes from the refresh cookie. */
  restore(): Promise<SessionState>;
  /** A live token, refreshed first if it is expired or is `rejected`. Null once signed out; throws when offline. */
  accessToken(rejected?: string): Promise<string | null>;
  login(request: LoginRequest): Promise<void>;
  signup(request: SignupRequest): Promise<void>;
  logout(): Promise<void>;
  subscribe(listener: (state: SessionState) => void): Unsubscribe;
}

export type RealtimeEvent =
  | { [Name in keyof SocketEvents]: { type: Name; payload: SocketEvents[Name] } }[keyof SocketEvents]
  /** Events may have been missed before each `online: true`. */
  | { type: 'connection'; online: boolean };

export interface SeenRut {
  rut: Rut;
  /** The name printed beside it. */
  name: string | null;
}

/** What a click outside the panel asked for. */
export type Intent = ({ type: 'open-rut' } & SeenRut) | { type: 'open-path'; path: string };

/** What only the extension can do. */
export interface ExtensionHost {
  /** Asks for the origin's permission, so call it straight from a click. */
  changeServer(url: string): Promise<void>;
  /** The RUTs of the active tab, now and on each change; null where it is not a page of the SII. */
  watchPageRuts(listener: (ruts: SeenRut[] | null) => void): Unsubscribe;
  /** Delivers each intent once. One that came earlier waits for the first listener. */
  watchIntents(listener: (intent: Intent) => void): Unsubscribe;
  pageButton: { isOn(): Promise<boolean>; turn(on: boolean): Promise<void> };
  /** Reads a taxpayer through the analyst's open SII session. Resolves or rejects with a message for them. */
  syncFromSession(
    subject: { id: string; rut: Rut },
    onProgress: (progress: Progress) => void,
    signal: AbortSignal,
  ): Promise<string>;
}

/** The one seam between the app and the shell that runs it. */
export interface Host {
  /** An origin, such as `http://127.0.0.1:8720`. */
  serverUrl(): Promise<string>;
  session: HostSession;
  onRealtime(listener: (event: RealtimeEvent) => void): Unsubscribe;
  extension: ExtensionHost | null;
}
