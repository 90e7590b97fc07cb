import { SiiFailure } from '../../../../lib/sii/failure.ts';
import { withinBudget } from '../../../../lib/sii/limit.ts';
import { connectSii, type Sii, type SiiLink } from '../../../../lib/sii/transport.ts';
import type { SourceContext } from './context.ts';
import { holdNotice, holdRequests } from './hold.ts';
import { sharedBudget, sharedPace } from './pace.ts';

/** The SII at the pace, within the budget and under the hold that every worker shares. */
export function connectShared(
  { services: { db, settings }, subject }: SourceContext,
  link: Pick<SiiLink, 'fetch' | 'cookie' | 'signal'>,
): Sii {
  const paceMs = settings.siiPaceMs;
  const sii = connectSii({ ...link, paceMs, inTurn: sharedPace(db, paceMs), onLimit: () => holdRequests(db) });
  const ask: Sii['ask'] = (call, beforeSend) =>
    sii.ask(call, async () => {
      if (call.name !== 'logout' && (await holdNotice(db, subject.workspaceId)))
        throw new SiiFailure('throttled', 'held');
      await beforeSend?.();
    });
  return withinBudget({ ...sii, ask }, paceMs, sharedBudget(db));
}
