import type { LoginRequest, SignupRequest } from '../contracts/auth.ts';
import type { Progress } from '../contracts/pipeline.ts';
import type { Intent, PageOffer, PageTable, RealtimeEvent, SessionState, SiiPage } from '../contracts/shell.ts';
import type { Period } from '../domain/period.ts';
import type { Rut } from '../domain/rut.ts';
import type { ScreenRows } from '../domain/screen-rows.ts';

export type { Intent, RealtimeEvent, SeenRut, SessionState, SessionUser, SiiPage } from '../contracts/shell.ts';

export type Unsubscribe = () => void;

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

/** What only the extension can do. */
export interface ExtensionHost {
  /** Asks for the origin's permission, so call it straight from a click. */
  changeServer(url: string): Promise<void>;
  /** The active tab, now and on each change; null where it is not a page of the SII. */
  watchPage(listener: (page: SiiPage | null) => void): Unsubscribe;
  page: {
    glance(tabId: number): Promise<PageOffer>;
    /** These reject with a message for the analyst, also if the tab has moved on to another taxpayer. */
    readForm(tabId: number, rut: Rut): Promise<ScreenRows>;
    readTable(tabId: number, rut: Rut): Promise<PageTable>;
  };
  /** Delivers each intent once. One that came earlier waits for the first listener. */
  watchIntents(listener: (intent: Intent) => void): Unsubscribe;
  pageButton: { isOn(): Promise<boolean>; turn(on: boolean): Promise<void> };
  /** Reads a taxpayer through the analyst's open SII session. Resolves or rejects with a message for them. */
  syncFromSession(
    /** With `proposalOf`, only that month's propuesta is read. */
    subject: { id: string; rut: Rut; proposalOf?: Period },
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
