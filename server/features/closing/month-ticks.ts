import type { TickRequest } from '../../../lib/contracts/closing.ts';
import type { TickedStep } from '../../../lib/domain/closing-steps.ts';
import { formatPesos } from '../../../lib/domain/pesos.ts';
import type { Db } from '../../infra/database/database.ts';
import type { Actor } from '../../infra/http/api.ts';
import { Refusal } from '../../infra/refusal.ts';
import type { Services } from '../../infra/services.ts';
import { requireSubject } from '../clients/index.ts';
import { draftSelection, type LoadedMonth, loadSelection } from './months.ts';
import { seenOf } from './step.ts';
import { changingTicks, removeTicks, saveTick, type TickPlace } from './ticks.ts';

type Place = TickPlace<TickedStep>;

const NOT_YET: Record<TickedStep, string> = {
  reviewed: 'Solo se puede revisar un borrador completo.',
  told: 'Revisa el borrador antes de avisar al cliente.',
  filed: 'Este F29 ya figura como presentado.',
  paid: 'Un pago se marca cuando el F29 está presentado y tiene algo por pagar.',
};

const selectionOf = ({ id, period }: Place) => ({ period, riskSubjectIds: [id] });

const monthAt = async (tx: Db, actor: Actor, place: Place) =>
  (await loadSelection(tx, actor.workspaceId, selectionOf(place)))[0] as LoadedMonth;

const changedMeanwhile = (what: string) => new Refusal(409, 'changed-meanwhile', `${what} Míralo y marca de nuevo.`);

/** Saying the same twice changes nothing, and keeps who said it first. */
export async function tick(services: Services, actor: Actor, place: Place, request: TickRequest = {}): Promise<void> {
  const { step } = place;
  await draftSelection(services, actor.workspaceId, selectionOf(place));
  await changingTicks(services.db, place.id, async (tx) => {
    const { month, client } = await monthAt(tx, actor, place);
    const { toPay, difference } = client;
    const seen = seenOf(month, step);
    if (step === 'paid') seen.toPay = request.amount ?? toPay ?? client.declared;
    const holds = client.ticks.find((held) => held.step === step);
    const accepts = step === 'reviewed' && difference && !difference.accepted;
    if (!client.tickable.includes(step)) {
      if (holds) return;
      throw new Refusal(409, 'step-not-open', NOT_YET[step]);
    }
    if (client.needsDraft) throw changedMeanwhile('Sus datos acaban de cambiar.');
    if (request.toPay !== undefined && toPay !== null && request.toPay !== toPay)
      throw changedMeanwhile(`El monto acaba de cambiar: ahora es ${formatPesos(toPay)}.`);
    if (step === 'paid' && holds && (holds.amount ?? -1) >= (seen.toPay ?? 0)) return;
    // A correction is only ticked by someone who names its amount.
    if (step === 'filed' && holds && request.toPay === undefined) return;
    if (accepts) {
      const { short, carriedInExcess } = difference;
      if (!request.reason)
        throw new Refusal(
          409,
          'reason-needed',
          'El F29 presentado difiere de sus registros: escribe por qué lo aceptas.',
        );
      if (request.short !== undefined && request.short !== short)
        throw changedMeanwhile('La diferencia acaba de cambiar.');
      seen.accepted = { short, carriedInExcess, reason: request.reason };
    }
    await saveTick(tx, place, actor.name, seen, month.ticks[step]);
  });
}

/** A step that rested on this one goes with it. */
export async function untick(db: Db, actor: Actor, place: Place): Promise<void> {
  await requireSubject(db, actor.workspaceId, place.id);
  await changingTicks(db, place.id, async (tx) => {
    const { month } = await monthAt(tx, actor, place);
    const { step } = place;
    const steps = [step];
    if (step === 'filed' && month.ticks.filed && !month.hasReturn) steps.push('paid');
    if (step === 'reviewed' && !month.ticks.filed && !month.hasReturn) steps.push('told');
    await removeTicks(tx, place.id, place.period, steps);
  });
}
