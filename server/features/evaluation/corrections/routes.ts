import type { CorrectionPlan, PlanQuery } from '../../../../lib/contracts/correction-plan.ts';
import { today } from '../../../infra/clock.ts';
import type { Routes } from '../../../infra/feature.ts';
import { Refusal } from '../../../infra/refusal.ts';
import type { Services } from '../../../infra/services.ts';
import { exportName } from '../../../reports/export-name.ts';
import { recordAudit } from '../../accounts/index.ts';
import { nameWithRut, requireSubject, type SubjectRow, whileSubjectExists } from '../../clients/index.ts';
import { loadEngineInput } from '../assessments/assess-subject.ts';
import { draftTasks } from '../drafts/draft-month.ts';
import { typedByPeriod } from '../drafts/store.ts';
import { loadSteps, rememberSteps } from './store.ts';

export async function planNow(
  { db, cpu }: Pick<Services, 'db' | 'cpu'>,
  subject: SubjectRow,
  query: Partial<PlanQuery> = {},
): Promise<CorrectionPlan> {
  const asOf = today();
  const { paidOn = asOf, picked, waivedInterest = 0, waivedFines = 0 } = query;
  if (paidOn < asOf) throw new Refusal(400, 'invalid-request', 'La fecha de pago no puede ser anterior a hoy.');
  const options = {
    paidOn,
    picked: picked?.split(',') ?? [],
    waiver: { interest: waivedInterest, fines: waivedFines },
    earlier: await loadSteps(db, subject.id),
    typed: await typedByPeriod(db, subject.id),
  };
  const plan = await cpu.run(draftTasks, 'planOf', { ...(await loadEngineInput(db, subject, asOf)), ...options });
  await whileSubjectExists(db, subject.id, (tx) => rememberSteps(tx, subject.id, plan.returns));
  return plan;
}

export const correctionRoutes: Routes = (services) => {
  const { db, cpu } = services;

  return {
    getCorrectionPlan: async ({ user, params, query }) =>
      planNow(services, await requireSubject(db, user.workspaceId, params.id), query),

    async exportCorrectionPlan({ user, params: { id, format }, query }) {
      const subject = await requireSubject(db, user.workspaceId, id);
      const plan = await planNow(services, subject, query);
      const { rut, name, sample } = subject;
      const bytes = await cpu.run(draftTasks, 'planFile', { plan, rut, name, sample, format });
      await recordAudit(db, user, 'export', `Plan de regularización de ${nameWithRut(subject)}`);
      return { name: `${exportName('regularizacion', subject, plan.asOf)}.${format}`, bytes };
    },
  };
};
