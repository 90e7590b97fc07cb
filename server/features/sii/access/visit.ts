import { FAILURE_MESSAGES, SiiFailure } from '../../../../lib/sii/failure.ts';
import { LoginRefused, signOut, withSession } from '../../../../lib/sii/session.ts';
import type { Sii } from '../../../../lib/sii/transport.ts';
import { type CookieSession, cookieSession } from '../../../infra/outbound.ts';
import { requireSubject } from '../../clients/index.ts';
import { type SourceContext, whyOffline } from './context.ts';
import { describeHold } from './hold.ts';
import type { Lease } from './lease.ts';
import { claveToTry, recordAnswer, recordAttempt } from './login-guard.ts';
import { connectShared } from './pace.ts';

const connect = (context: SourceContext, { signal }: Lease, session: CookieSession): Sii =>
  connectShared(context, { ...session, signal });

/** Closes the session that a killed worker left, which would otherwise count against the taxpayer's ten. */
async function closeLeftSession(context: SourceContext, lease: Lease): Promise<void> {
  const session = lease.leftOpen && cookieSession(context.services.settings.sources, lease.leftOpen);
  if (!session || !(await signOut(connect(context, lease, session)))) return;
  lease.leftOpen = null;
  await lease.noteSession(null);
}

/** One session with the subject's clave, its attempt and answer on record. Throws `LoginRefused` or `SiiFailure`. */
function signedIn<Result>(
  context: SourceContext,
  lease: Lease,
  clave: string,
  work: (sii: Sii) => Promise<Result>,
): Promise<Result> {
  const { services, subject, actor } = context;
  const session = cookieSession(services.settings.sources);
  const sii = connect(context, lease, session);
  const hasToken = () => Boolean(session.cookie('TOKEN'));
  return withSession(
    sii,
    {
      rut: subject.rut,
      clave,
      hasToken,
      async onAttempt() {
        lease.signal.throwIfAborted();
        await recordAttempt(services.db, subject);
      },
      async onAnswer(error) {
        await recordAnswer(services.db, subject, actor, error);
        if (hasToken()) await lease.noteSession(session.serialize());
      },
    },
    () => work(sii),
    (answered) => (answered ? lease.noteSession(null) : undefined),
  );
}

const NO_CLAVE =
  'No hay una clave tributaria guardada. Guárdala, sincroniza desde tu sesión del SII o sube los archivos.';

const WITHDRAWN = 'La lectura del SII se detuvo: se quitó la clave o se desactivaron las fuentes en línea.';

class Withdrawn extends Error {}

/** What the work gave, or else a message that says why there is nothing. */
export type Visit<Result> = { result: Result } | { skipped: string } | { failed: string };

export async function refreshed(context: SourceContext): Promise<SourceContext> {
  const { services, subject } = context;
  return { ...context, subject: await requireSubject(services.db, subject.workspaceId, subject.id) };
}

export async function whySkipped(context: SourceContext): Promise<string | null> {
  return (await whyOffline(context)) ?? (context.subject.sealedClave ? null : NO_CLAVE);
}

/** A sync takes minutes, in which an admin may turn the sources off, or someone may remove the clave. */
export async function endIfWithdrawn(context: SourceContext): Promise<void> {
  if (await whySkipped(await refreshed(context))) throw new Withdrawn(WITHDRAWN);
}

/** One session, from login to logout, if the subject's clave may be tried. */
export async function visit<Result>(
  stale: SourceContext,
  lease: Lease,
  work: (sii: Sii, context: SourceContext) => Promise<Result>,
): Promise<Visit<Result>> {
  // While this run waited, another may have had the clave rejected, or a person may have changed it.
  const context = await refreshed(stale);
  const { services, subject, actor } = context;
  const skipped = await whySkipped(context);
  if (skipped) return { skipped };
  if (await describeHold(services.db, subject.workspaceId)) return { failed: FAILURE_MESSAGES.throttled };
  await closeLeftSession(context, lease);
  const permit = await claveToTry(services, subject, actor);
  if ('refusal' in permit) return { failed: permit.refusal };

  await context.onProgress({ label: 'Ingresando al SII', done: 0, total: 1 });
  try {
    return { result: await signedIn(context, lease, permit.clave, (sii) => work(sii, context)) };
  } catch (error) {
    if (error instanceof LoginRefused || error instanceof SiiFailure || error instanceof Withdrawn)
      return { failed: error.message };
    throw error;
  }
}
