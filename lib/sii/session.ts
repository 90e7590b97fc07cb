import type { Rut } from '../domain/rut.ts';
import { orFailure, SiiFailure } from './failure.ts';
import { type LoginError, loginCodeIn, loginErrorOf, unclearLogin } from './login-errors.ts';
import { hasCaptcha, plainText } from './page-text.ts';
import { failureOf } from './replies.ts';
import type { Sii, SiiReply } from './transport.ts';

export interface Login {
  rut: Rut;
  clave: string;
  /** Whether the SII has given its `TOKEN` cookie. Success and failure both end on the login host, as a 200. */
  hasToken(): boolean;
  /** Runs just before the clave leaves. */
  onAttempt?(): Promise<void>;
  /** Runs as soon as the SII has answered the clave: with null if it opened a session. */
  onAnswer?(error: LoginError | null): Promise<void>;
}

export class LoginRefused extends Error {
  readonly error: LoginError;

  constructor(error: LoginError) {
    super(error.message);
    this.error = error;
  }
}

async function openForm(sii: Sii): Promise<void> {
  const reply = await sii.ask({ name: 'login-form' });
  const failure = failureOf(reply, 'login form');
  const page = 'text' in reply ? reply.text : '';
  if (hasCaptcha(page)) throw new SiiFailure('captcha');
  const isForm = reply.status === 200 && /rutcntr|CAutInicio/.test(page);
  const isBarred = ['captcha', 'waiting-room', 'unavailable'].includes(failure.kind);
  if (!isForm && isBarred) throw failure;
}

function judge(answer: SiiReply | SiiFailure, hasToken: boolean): LoginError | null {
  const isPage = !(answer instanceof SiiFailure);
  const code = isPage && 'text' in answer ? loginCodeIn(plainText(answer.text)) : null;
  if (code !== null) return loginErrorOf(code);
  if (isPage && hasToken) return null;
  const { kind, message, hint } = isPage ? failureOf(answer, 'no TOKEN cookie') : answer;
  const neverJudged = ['captcha', 'waiting-room', 'throttled', 'unavailable'].includes(kind);
  return neverJudged || hasToken ? { verdict: 'try-later', message, hint: hint || kind } : unclearLogin(hint || kind);
}

/** Whether the SII answered. Ten sessions left open lock the taxpayer out of their own account. */
export async function signOut(sii: Sii): Promise<boolean> {
  const reply = await orFailure(sii.ask({ name: 'logout' }));
  // A redirect that leads nowhere still means that the logout was received. The limit notice does not.
  const unheard = ['unreachable', 'timeout', 'throttled'];
  return reply instanceof SiiFailure ? !unheard.includes(reply.kind) : reply.status < 500;
}

/** Sends the clave once, and logs out however `work` ends. Throws `LoginRefused` or `SiiFailure`. */
export async function withSession<Result>(
  sii: Sii,
  login: Login,
  work: () => Promise<Result>,
  onSignedOut?: (answered: boolean) => void | Promise<void>,
): Promise<Result> {
  await openForm(sii);
  try {
    const answer = await orFailure(sii.ask({ name: 'login', rut: login.rut, clave: login.clave }, login.onAttempt));
    const error = judge(answer, login.hasToken());
    await login.onAnswer?.(error);
    if (error) throw new LoginRefused(error);
    return await work();
  } finally {
    if (login.hasToken()) {
      const answered = await signOut(sii);
      await onSignedOut?.(answered);
    }
  }
}
