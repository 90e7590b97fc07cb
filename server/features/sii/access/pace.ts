import { randomUUID } from 'node:crypto';
import { eq, lte, type SQL, sql } from 'drizzle-orm';
import pLimit from 'p-limit';
import { SiiFailure } from '../../../../lib/sii/failure.ts';
import { type Spend, withinBudget } from '../../../../lib/sii/limit.ts';
import { connectSii, type Sii, type SiiLink, sleep } from '../../../../lib/sii/transport.ts';
import type { Db } from '../../../infra/database/database.ts';
import { siiPace } from '../../../infra/database/schema/sources.ts';
import type { SourceContext } from './context.ts';
import { describeHold, holdRequests } from './hold.ts';

/** A request slower than this, or a killed worker's, stops holding up the others. */
const TURN_MS = 5000;
/** The column rounds to milliseconds. */
const ROUNDING_MS = 1;
const [PACE_ROW, BUDGET_ROW] = [1, 2];

const leftMs = sql`extract(epoch from ${siiPace.freeAt} - clock_timestamp()) * 1000`.mapWith(Number);

/** By the database's clock, the only one that every node shares. */
export const fromNow = (ms: number): SQL => sql`clock_timestamp() + ${ms}::int * interval '1 millisecond'`;

/** This process's requests wait in order, so that only the first of them polls the database. */
const inOrder = pLimit(1);

async function takeTurn(db: Db, paceMs: number, holder: string, signal: AbortSignal | null): Promise<void> {
  const turn = { holder, freeAt: fromNow(TURN_MS + paceMs) };
  for (;;) {
    const [row] = await db.select({ leftMs }).from(siiPace).where(eq(siiPace.id, PACE_ROW));
    // The jitter shares turns between processes, which all wake at the same moment.
    if (row && row.leftMs > 0)
      await sleep(Math.min(row.leftMs, paceMs) + 1 + Math.random() * Math.min(20, paceMs), signal);
    signal?.throwIfAborted();
    const taken = await db
      .insert(siiPace)
      .values({ id: PACE_ROW, ...turn })
      .onConflictDoUpdate({ target: siiPace.id, set: turn, setWhere: lte(siiPace.freeAt, fromNow(0)) })
      .returning({ id: siiPace.id });
    if (taken.length > 0) return;
  }
}

/** Requests to the SII from every worker, in series, each `paceMs` after the last one ended. */
function sharedPace(db: Db, paceMs: number): SiiLink['inTurn'] {
  return async (send, signal) => {
    if (paceMs === 0) return send();
    const holder = randomUUID();
    const turn = inOrder(takeTurn, db, paceMs, holder, signal);
    // With no signal it is a request that must go out, such as a logout, even with the database down.
    await (signal ? turn : turn.catch(() => sleep(paceMs, null)));
    try {
      return await send();
    } finally {
      await db
        .update(siiPace)
        .set({ freeAt: fromNow(paceMs + ROUNDING_MS) })
        .where(eq(siiPace.holder, holder))
        // The turn then lapses by itself, and the reply is not lost.
        .catch(() => undefined);
    }
  };
}

const sharedBudget =
  (db: Db): Spend =>
  async (costMs) => {
    const freeAt = sql`greatest(${siiPace.freeAt}, clock_timestamp()) + ${costMs}::int * interval '1 millisecond'`;
    const [row] = await db
      .insert(siiPace)
      .values({ id: BUDGET_ROW, holder: randomUUID(), freeAt: fromNow(costMs) })
      .onConflictDoUpdate({ target: siiPace.id, set: { freeAt } })
      .returning({ leftMs });
    return row?.leftMs ?? 0;
  };

/** The SII at the pace, within the budget and under the hold that every worker shares. */
export function connectShared(
  { services: { db, settings }, subject }: SourceContext,
  link: Pick<SiiLink, 'fetch' | 'cookie' | 'signal'>,
): Sii {
  const paceMs = settings.siiPaceMs;
  const sii = connectSii({ ...link, paceMs, inTurn: sharedPace(db, paceMs), onLimit: () => holdRequests(db) });
  const ask: Sii['ask'] = (call, beforeSend) =>
    sii.ask(call, async () => {
      if (call.name !== 'logout' && (await describeHold(db, subject.workspaceId)))
        throw new SiiFailure('throttled', 'held');
      await beforeSend?.();
    });
  return withinBudget({ ...sii, ask }, paceMs, sharedBudget(db));
}
