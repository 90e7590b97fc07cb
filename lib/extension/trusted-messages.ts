import { defineExtensionMessaging } from '@webext-core/messaging';
import type { LoginRequest, SignupRequest } from '../contracts/auth.ts';
import type { Intent, RealtimeEvent, SessionState, SiiPage } from '../contracts/shell.ts';

/** The side panel proper, or its page opened in a tab. */
export type PanelKind = 'side' | 'tab';

/** What the side panel and the popup may ask of the worker. */
export interface TrustedMessages {
  restoreSession(): SessionState;
  accessToken(request: { rejected?: string }): string | null;
  login(request: LoginRequest): SessionState;
  signup(request: SignupRequest): SessionState;
  logout(): void;
  changeServer(origin: string): void;
  turnPageButton(on: boolean): void;
  /** Null where the window does not show a page of the SII. */
  pageInView(windowId: number): SiiPage | null;
  takeIntent(taker: { windowId: number; kind: PanelKind }): Intent | null;
  /** The popup opens the side panel itself, since Firefox carries no gesture across a message. */
  leaveIntent(request: { windowId: number; intent: Intent }): void;
}

export const trustedMessages = defineExtensionMessaging<TrustedMessages>();

/** The port over which the worker tells those pages what happens. Its closing tells them that the worker stopped. */
export const NEWS_PORT = 'sereno-news';

export type WorkerNews =
  /** First on each port. */
  | { type: 'hello'; session: SessionState; online: boolean | null }
  | { type: 'session'; session: SessionState }
  | { type: 'realtime'; event: RealtimeEvent }
  | { type: 'intent-waiting' }
  | { type: 'page-changed'; windowId: number };
