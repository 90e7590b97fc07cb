import type { Rut } from '../domain/rut.ts';
import { orFailure, SiiFailure } from './failure.ts';
import { hasCaptcha, plainText } from './page-text.ts';
import { failureOf } from './replies.ts';
import type { Sii, SiiReply } from './transport.ts';

/**
 * `rejected` blocks every further attempt until a person replaces the clave. `try-later` is not the clave's fault.
 * `unclear` may be either, so only a person may try again.
 */
export interface LoginError {
  verdict: 'rejected' | 'try-later' | 'unclear';
  message: string;
  hint: string;
}

const REPLACE = 'Sereno no la volverá a probar hasta que la reemplaces.';

/** By the last number of the SII's message code, from its own table of authentication errors. */
const KNOWN: [codes: number[], verdict: LoginError['verdict'], message: string][] = [
  [[20], 'rejected', `El SII rechazó la clave tributaria: no es correcta. Confírmala con tu cliente. ${REPLACE}`],
  [
    [55],
    'rejected',
    `El SII rechazó la clave tributaria y avisa que quedan tres intentos antes de bloquearla. Confírmala con tu cliente. ${REPLACE}`,
  ],
  [
    [9, 19],
    'rejected',
    `El SII bloqueó la clave tributaria por intentos fallidos. Espera una hora y confírmala con tu cliente: después habrá un solo intento. ${REPLACE}`,
  ],
  [
    [39],
    'rejected',
    'Este contribuyente solo puede ingresar al SII con certificado digital. Quita la clave y usa «Sincronizar desde esta sesión», o sube sus archivos.',
  ],
  [
    [58],
    'rejected',
    'El SII no permite usar la clave de un titular fallecido hace más de tres años. Quita la clave y sube sus archivos.',
  ],
  [
    [27],
    'try-later',
    'El contribuyente superó el máximo de sesiones abiertas en el SII. La clave no tiene problemas: inténtalo de nuevo en una o dos horas.',
  ],
  [[28, 29, 71], 'try-later', 'El SII dio la sesión por vencida al ingresar. Inténtalo de nuevo.'],
  [[3, 7, 12], 'try-later', 'El ingreso al SII no está disponible por el momento. Inténtalo más tarde.'],
  [
    [1, 2, 4, 5, 11, 13, 14, 23, 26, 30],
    'try-later',
    'El SII tuvo un error pasajero al ingresar. Inténtalo de nuevo en unos minutos.',
  ],
];

export const unclearLogin = (hint: string): LoginError => ({
  verdict: 'unclear',
  message:
    'No quedó claro si el SII aceptó la clave tributaria. Compruébala en sii.cl y evalúa de nuevo: el monitoreo no la volverá a probar por su cuenta.',
  hint,
});

function loginErrorOf(code: number): LoginError {
  const [, verdict, message] = KNOWN.find(([codes]) => codes.includes(code)) ?? [];
  const hint = `login code ${code}`;
  if (verdict && message) return { verdict, message, hint };
  // A refusal that we cannot read may count towards a block, like a wrong clave.
  return {
    verdict: 'rejected',
    message: `El SII rechazó el ingreso con el código ${code}. Prueba la clave tributaria en sii.cl. ${REPLACE}`,
    hint,
  };
}

/** The code's middle numbers vary between sightings, and the text may sit inside a script. */
function loginCodeIn(page: string): number | null {
  const code = /de este mensaje es\D{0,20}(?:\d+\.)+(\d+)/i.exec(page)?.[1];
  if (code) return Number(code);
  if (/Clave Tributaria ingresada no es correcta/i.test(page)) return 20;
  return /ximo de sesiones autenticadas/i.test(page) ? 27 : null;
}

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
  // A redirect that leads nowhere still means that the logout was received. The SII's limit does not.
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
