import { randomUUID } from 'node:crypto';
import { and, eq, isNull, lte } from 'drizzle-orm';
import type { Rut } from '../../../../lib/domain/rut.ts';
import { sleep } from '../../../../lib/sii/transport.ts';
import { siiLeases } from '../../../infra/database/schema/sources.ts';
import type { Services } from '../../../infra/services.ts';
import { fromNow } from './pace.ts';

const LEASE_MS = 20_000;
const RENEW_MS = 4000;
const POLL_MS = 500;

export interface Lease {
  /** Aborts with the caller's signal, and when the lease is lost. */
  signal: AbortSignal;
  /** The cookies of a session that an earlier holder did not get to close. */
  leftOpen: string | null;
  /** Notes the session that is open now, or with null that none is. */
  noteSession(cookies: string | null): Promise<void>;
}

/** Runs `work` as the only holder of a RUT on any node. A killed holder's lease lapses. */
export async function withLease<Result>(
  { db, secrets }: Services,
  rut: Rut,
  waiter: { signal: AbortSignal; onWait(): void | Promise<void> },
  work: (lease: Lease) => Promise<Result>,
): Promise<Result> {
  const claim = { holder: randomUUID(), expiresAt: fromNow(LEASE_MS) };
  const mine = eq(siiLeases.holder, claim.holder);
  const owner = `sii-session ${rut}`;
  const take = () =>
    db
      .insert(siiLeases)
      .values({ rut, ...claim })
      .onConflictDoUpdate({ target: siiLeases.rut, set: claim, setWhere: lte(siiLeases.expiresAt, fromNow(0)) })
      .returning({ sealedCookies: siiLeases.sealedCookies });

  let [held] = await take();
  if (!held) await waiter.onWait();
  while (!held) {
    await sleep(POLL_MS, waiter.signal);
    [held] = await take();
  }

  const lost = new AbortController();
  const lose = () => lost.abort(new Error('The lease on the SII session was lost'));
  // Stops before another worker can take over, also where the database cannot be reached to ask.
  const deadline = setTimeout(lose, LEASE_MS - RENEW_MS / 2);
  const renewal = setInterval(() => {
    db.update(siiLeases)
      .set({ expiresAt: claim.expiresAt })
      .where(mine)
      .returning({ rut: siiLeases.rut })
      .then((renewed) => (renewed.length > 0 ? deadline.refresh() : lose()))
      .catch(() => undefined);
  }, RENEW_MS);

  try {
    return await work({
      signal: AbortSignal.any([waiter.signal, lost.signal]),
      leftOpen: held.sealedCookies && secrets.open(held.sealedCookies, owner),
      async noteSession(cookies) {
        const sealedCookies = cookies ? secrets.seal(cookies, owner) : null;
        await db.update(siiLeases).set({ sealedCookies }).where(mine);
      },
    });
  } finally {
    clearInterval(renewal);
    clearTimeout(deadline);
    await db.delete(siiLeases).where(and(mine, isNull(siiLeases.sealedCookies)));
    await db
      .update(siiLeases)
      .set({ holder: randomUUID(), expiresAt: fromNow(0) })
      .where(mine);
  }
}
