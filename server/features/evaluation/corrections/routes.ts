import {
  type CorrectionPlan,
  correctionPlan,
  type PlanQuery,
  planQuery,
} from '../../../../lib/contracts/correction-plan.ts';
import { exportFormat } from '../../../../lib/contracts/exports.ts';
import { idParams } from '../../../../lib/contracts/scalars.ts';
import { today } from '../../../infra/clock.ts';
import { cpuModule } from '../../../infra/cpu/pool.ts';
import type { Feature } from '../../../infra/feature.ts';
import type { Api } from '../../../infra/http/api.ts';
import { MEDIA_TYPES, sendFile } from '../../../infra/http/send-file.ts';
import { Refusal } from '../../../infra/refusal.ts';
import type { Services } from '../../../infra/services.ts';
import { exportName } from '../../../reports/export-name.ts';
import { recordAudit } from '../../accounts/index.ts';
import { nameWithRut, requireSubject, type SubjectRow, whileSubjectExists } from '../../clients/index.ts';
import { loadEngineInput } from '../assessments/assess-subject.ts';
import { typedByPeriod } from '../drafts/store.ts';
import { loadSteps, rememberSteps } from './store.ts';

const PATH = '/api/risk-subjects/:id/correction-plan';

const tasks = cpuModule<typeof import('./tasks.ts')>(new URL('./tasks.js', import.meta.url));

const tags = ['corrections'];

async function planNow({ db, cpu }: Services, subject: SubjectRow, query: PlanQuery): Promise<CorrectionPlan> {
  const asOf = today();
  const { paidOn = asOf, picked, waivedInterest, waivedFines } = query;
  if (paidOn < asOf) throw new Refusal(400, 'invalid-request', 'La fecha de pago no puede ser anterior a hoy.');
  const options = {
    paidOn,
    picked: picked?.split(',') ?? [],
    waiver: { interest: waivedInterest, fines: waivedFines },
    earlier: await loadSteps(db, subject.id),
    typed: await typedByPeriod(db, subject.id),
  };
  const plan = await cpu.run(tasks, 'planOf', { ...(await loadEngineInput(db, subject, asOf)), options });
  await whileSubjectExists(db, subject.id, (tx) => rememberSteps(tx, subject.id, plan.returns));
  return plan;
}

function routes(api: Api, services: Services): void {
  const { db, cpu } = services;

  api.get(
    PATH,
    {
      schema: {
        summary: 'Plan the returns that leave nothing determined, and price them on a payment date',
        tags,
        params: idParams,
        querystring: planQuery,
        response: { 200: correctionPlan },
      },
    },
    async ({ user, params, query }) => planNow(services, await requireSubject(db, user.workspaceId, params.id), query),
  );

  api.get(
    `${PATH}/export/:format`,
    {
      schema: {
        summary: 'Export that plan as PDF or XLSX',
        tags,
        params: idParams.extend({ format: exportFormat }),
        querystring: planQuery,
      },
    },
    async ({ user, params: { id, format }, query }, reply) => {
      const subject = await requireSubject(db, user.workspaceId, id);
      const plan = await planNow(services, subject, query);
      const bytes = await cpu.run(tasks, format, {
        plan,
        rut: subject.rut,
        name: subject.name,
        sample: subject.sample,
      });
      await recordAudit(db, user, 'export', `Plan de regularización de ${nameWithRut(subject)}`);
      return sendFile(
        reply,
        `${exportName('regularizacion', subject, plan.asOf)}.${format}`,
        MEDIA_TYPES[format],
        bytes,
      );
    },
  );
}

export const correctionsFeature: Feature = { routes };
