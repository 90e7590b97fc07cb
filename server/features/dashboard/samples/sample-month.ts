import { TICKED_STEPS } from '../../../../lib/domain/closing-steps.ts';
import { today } from '../../../infra/clock.ts';
import type { Actor } from '../../../infra/http/api.ts';
import { Refusal } from '../../../infra/refusal.ts';
import type { Services } from '../../../infra/services.ts';
import { assign, endedPeriod } from '../../clients/index.ts';
import { tick } from '../../closing/index.ts';
import type { Story } from './stories.ts';

/** Takes a sample's last month as far as its story says. Whoever loads them owns those that are under way. */
export async function advanceMonth(services: Services, actor: Actor, id: string, { ticked }: Story): Promise<void> {
  if (!ticked) return;
  const set = { ownerId: actor.userId, contactName: 'Rosa Quilodrán', contactEmail: 'rosa@cliente.example' };
  await services.db.transaction((tx) => assign(tx, actor.workspaceId, { riskSubjectIds: [id], set }));
  for (const step of TICKED_STEPS.slice(0, TICKED_STEPS.indexOf(ticked) + 1))
    await tick(services, { ...actor, name: 'Analista de ejemplo' }, { id, period: endedPeriod(today()), step }).catch(
      (error: unknown) => {
        // Its records may have reached that step by themselves.
        if (!(error instanceof Refusal && error.code === 'step-not-open')) throw error;
      },
    );
}
