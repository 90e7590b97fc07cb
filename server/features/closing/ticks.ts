import { and, eq } from 'drizzle-orm';
import type { TickedStep } from '../../../lib/domain/closing-steps.ts';
import type { Period } from '../../../lib/domain/period.ts';
import { formatPesos } from '../../../lib/domain/pesos.ts';
import { now } from '../../infra/clock.ts';
import { type Db, lockInTransaction } from '../../infra/database/database.ts';
import { closingTicks } from '../../infra/database/schema/closing.ts';
import type { Actor } from '../../infra/http/api.ts';
import { Refusal } from '../../infra/refusal.ts';
import type { Services } from '../../infra/services.ts';
import { draftSelection, type LoadedMonth, loadSelection } from './months.ts';
import { seenOf } from './step.ts';

export interface TickPlace {
  id: string;
  period: Period;
  step: TickedStep;
}

const NOT_YET: Record<TickedStep, string> = {
  reviewed: 'Solo se puede revisar un borrador completo.',
  told: 'Revisa el borrador antes de avisar al cliente.',
  filed: 'Este F29 ya figura como presentado.',
  paid: 'Un pago se marca cuando el F29 está presentado y tiene algo por pagar.',
};

/** A tick that already holds stays as it is, with whoever made it first. `toPay` is the amount that the person saw. */
export async function tick(services: Services, actor: Actor, { id, period, step }: TickPlace, toPay?: number | null) {
  const selection = { period, riskSubjectIds: [id] };
  await draftSelection(services, actor.workspaceId, selection);
  await services.db.transaction(async (tx) => {
    await lockInTransaction(tx, `closing ${id.toLowerCase()}`);
    const [{ month, client }] = (await loadSelection(tx, actor.workspaceId, selection)) as [LoadedMonth];
    if (client.ticks.some((held) => held.step === step)) return;
    if (!client.tickable.includes(step)) throw new Refusal(409, 'step-not-open', NOT_YET[step]);
    if (toPay !== undefined && client.toPay !== null && toPay !== client.toPay)
      throw new Refusal(
        409,
        'changed-meanwhile',
        `El monto acaba de cambiar: ahora es ${formatPesos(client.toPay)}. Míralo y marca de nuevo.`,
      );
    const set = { seen: seenOf(month, step), createdBy: actor.name, createdAt: now() };
    await tx
      .insert(closingTicks)
      .values({ riskSubjectId: client.riskSubjectId, period, step, ...set })
      .onConflictDoUpdate({ target: [closingTicks.riskSubjectId, closingTicks.period, closingTicks.step], set });
  });
}

export async function untick(db: Db, { id, period, step }: TickPlace): Promise<void> {
  await db
    .delete(closingTicks)
    .where(and(eq(closingTicks.riskSubjectId, id), eq(closingTicks.period, period), eq(closingTicks.step, step)));
}
