import { signOut, withSession } from '../../../../lib/sii/session.ts';
import type { Sii } from '../../../../lib/sii/transport.ts';
import { type CookieSession, cookieSession } from '../../../infra/outbound.ts';
import { connectShared } from './connect.ts';
import type { SourceContext } from './context.ts';
import type { Lease } from './lease.ts';
import { recordAnswer, recordAttempt } from './login-guard.ts';

const connect = (context: SourceContext, { signal }: Lease, session: CookieSession): Sii =>
  connectShared(context, { ...session, signal });

/** Closes the session that a killed worker left, which would otherwise count against the taxpayer's ten. */
export async function closeLeftSession(context: SourceContext, lease: Lease): Promise<void> {
  const session = lease.leftOpen && cookieSession(context.services.settings.sources, lease.leftOpen);
  if (!session || !(await signOut(connect(context, lease, session)))) return;
  lease.leftOpen = null;
  await lease.noteSession(null);
}

/** One session with the subject's clave, its attempt and answer on record. Throws `LoginRefused` or `SiiFailure`. */
export function signedIn<Result>(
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
