import { inArray, sql } from 'drizzle-orm';
import type { PortfolioExportRequest } from '../../../../lib/contracts/pipeline.ts';
import { formatCount } from '../../../../lib/domain/pesos.ts';
import { isRunning } from '../../../../lib/domain/pipeline-status.ts';
import { describeCurrency } from '../../../../lib/views/standing-words.ts';
import { today } from '../../../infra/clock.ts';
import { cpuModule } from '../../../infra/cpu/pool.ts';
import { type Db, inWorkspace, isUuid } from '../../../infra/database/database.ts';
import { riskSubjects } from '../../../infra/database/schema/portfolio.ts';
import type { Routes } from '../../../infra/feature.ts';
import type { Actor, Download } from '../../../infra/http/api.ts';
import { Refusal } from '../../../infra/refusal.ts';
import type { Services } from '../../../infra/services.ts';
import { exportName } from '../../../reports/export-name.ts';
import { loadFirm, recordAudit } from '../../accounts/index.ts';
import {
  loadNotices,
  nameWithRut,
  requireSubject,
  selectClients,
  subjectNotFound,
  toRiskSubject,
} from '../../clients/index.ts';
import { loadStoredAssessment } from '../assessments/store.ts';
import { planNow } from '../corrections/routes.ts';
import { currencyOf, findRun, toPipeline } from '../pipelines/store.ts';

export type ExportFormat = PortfolioExportRequest['format'];

const tasks = cpuModule<typeof import('./tasks.ts')>(new URL('./tasks.js', import.meta.url));

const FORMAT_NAMES: Record<ExportFormat, string> = { pdf: 'PDF', xlsx: 'Excel' };

async function loadReport(db: Db, actor: Actor, id: string, format: ExportFormat) {
  const { run, subject: label } = await findRun(db, actor.workspaceId, id);
  const pipeline = toPipeline(run, label);
  // The PDF shows only the evidence that the assessment itself holds, so it needs none of the further chunks.
  const stored = await loadStoredAssessment(db, pipeline._id, format === 'pdf' ? sql`false` : undefined);
  if (!stored)
    throw new Refusal(
      409,
      'no-result',
      isRunning(pipeline.status)
        ? 'La evaluación aún está en curso. Podrás exportarla cuando termine.'
        : 'La evaluación terminó con un error y no tiene un resultado que exportar. Vuelve a evaluar.',
    );
  const subject = await requireSubject(db, actor.workspaceId, pipeline.riskSubjectId);
  const report = {
    stored,
    name: subject.name,
    sample: subject.sample,
    currency: describeCurrency({ ...(await currencyOf(db, run)), whatIf: run.whatIf }),
    notices: await loadNotices(db, subject.id),
    run: { id: pipeline._id, createdBy: pipeline.createdBy, createdAt: pipeline.createdAt },
  };
  return { pipeline, subject, report };
}

export async function exportForClient(services: Services, actor: Actor, id: string): Promise<Download> {
  const { db, cpu } = services;
  const { subject, report } = await loadReport(db, actor, id, 'pdf');
  const firm = await loadFirm(db, actor.workspaceId);
  const plan = await planNow(services, subject);
  const bytes = await cpu.run(tasks, 'clientPdf', { ...report, plan, firm, preparedBy: actor.name, date: today() });
  await recordAudit(db, actor, 'export', `Informe para el cliente ${nameWithRut(subject)}`);
  return { name: `${exportName('informe', subject, plan.paidOn)}.pdf`, bytes };
}

export async function exportRun(
  { db, cpu }: Services,
  actor: Actor,
  id: string,
  format: ExportFormat,
): Promise<Download> {
  const { pipeline, subject, report } = await loadReport(db, actor, id, format);
  const bytes = await cpu.run(tasks, format === 'pdf' ? 'runPdf' : 'runXlsx', report);
  await recordAudit(db, actor, 'export', `Evaluación de ${nameWithRut(subject)}, en ${FORMAT_NAMES[format]}`);
  const name = format === 'pdf' ? pipeline._id : exportName('evaluacion', subject, pipeline.asOf);
  return { name: `${name}.${format}`, bytes };
}

export async function exportPortfolio(
  { db, cpu }: Services,
  actor: Actor,
  { format, riskSubjectIds }: PortfolioExportRequest,
): Promise<Download> {
  const ids = riskSubjectIds && [...new Set(riskSubjectIds.map((id) => id.toLowerCase()))];
  const rows = await selectClients(db)
    .where(inWorkspace(riskSubjects, actor.workspaceId, ids && inArray(riskSubjects.id, ids.filter(isUuid))))
    .orderBy(riskSubjects.nameKey);
  if (ids && rows.length < ids.length) throw subjectNotFound();
  const date = today();
  const bytes = await cpu.run(tasks, format === 'pdf' ? 'portfolioPdf' : 'portfolioXlsx', {
    date,
    subjects: rows.map(toRiskSubject),
    selection: ids !== undefined,
  });
  await recordAudit(
    db,
    actor,
    'export',
    `Cartera de ${formatCount(rows.length, 'contribuyente')}, en ${FORMAT_NAMES[format]}`,
  );
  return { name: `cartera-${date}.${format}`, bytes };
}

export const exportRoutes: Routes = (services) => ({
  exportRun: ({ user, params }) => exportRun(services, user, params.id, 'pdf'),

  exportFindings: ({ user, params }) => exportRun(services, user, params.id, 'xlsx'),

  exportForClient: ({ user, params }) => exportForClient(services, user, params.id),

  exportPortfolio: ({ user, body }) => exportPortfolio(services, user, body),
});
