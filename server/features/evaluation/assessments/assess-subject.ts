import { and, eq, gt, ne, or } from 'drizzle-orm';
import { abridgeArea } from '../../../../lib/contracts/abridged.ts';
import type { SourceReport } from '../../../../lib/contracts/assessment.ts';
import type { ExpositionArea } from '../../../../lib/contracts/finding.ts';
import type { Query } from '../../../../lib/contracts/query.ts';
import type { CalendarDate } from '../../../../lib/domain/calendar-date.ts';
import { today } from '../../../infra/clock.ts';
import type { Db } from '../../../infra/database/database.ts';
import { recordParts } from '../../../infra/database/schema/records.ts';
import type { Routes } from '../../../infra/feature.ts';
import type { Services } from '../../../infra/services.ts';
import { ruleCatalogue } from '../../../tax/index.ts';
import { loadPaidMarks, loadParameters, profileOf, requireSubject, type SubjectRow } from '../../clients/index.ts';
import { loadParts, loadQueryParts, requireQuery } from '../../records/index.ts';
import { loadExplanations } from './explanations.ts';
import { heldRecordReports, loadSuppliers } from './local-sources.ts';
import { engineTasks, loadBase } from './store.ts';
import type { EngineInput, EngineResult } from './tasks.ts';

export async function loadEngineInput(db: Db, subject: SubjectRow, asOf: CalendarDate): Promise<EngineInput> {
  const parts = await loadParts(db, subject.id);
  const { suppliers, report } = await loadSuppliers(db, subject);
  const explanations = await loadExplanations(db, subject.id);
  return {
    rut: subject.rut,
    profile: profileOf(subject),
    parts,
    suppliers,
    markedPaid: (await loadPaidMarks(db, subject.id)).map(({ period }) => period),
    asOf,
    parameters: await loadParameters(db, subject.workspaceId),
    explanations: new Map(explanations.map(({ findingId, note, by, at }) => [findingId, { note, by, at }])),
    sources: [...(await heldRecordReports(db, subject.id, parts)), report],
  };
}

/**
 * Runs the engine on all that is stored. `fetched` is what the online sources said in this run.
 * Null if the engine itself failed, which trying again would not mend.
 */
export async function assessSubject(
  { db, cpu, log }: Services,
  subject: SubjectRow,
  asOf: CalendarDate,
  fetched: readonly SourceReport[],
): Promise<EngineResult | null> {
  const input = await loadEngineInput(db, subject, asOf);
  const base = await loadBase(db, subject.id);
  return cpu
    .run(engineTasks, 'assessAndPack', { ...input, base, sources: [...input.sources, ...fetched] })
    .catch((err) => {
      log.error({ err, riskSubjectId: subject.id }, 'the engine failed');
      return null;
    });
}

/** The rules over one file's periods, as of today. A file that was replaced is put back in, so that they are its own. */
async function assessQuery({ db, cpu }: Services, subject: SubjectRow, query: Query): Promise<ExpositionArea[]> {
  const input = await loadEngineInput(db, subject, today());
  if (query.replaced) input.parts.push(...(await loadQueryParts(db, query.queryId)));
  return cpu.run(engineTasks, 'areasOver', { ...input, periods: query.periods });
}

/** Anything but annotations. */
export async function hasTaxRecords(db: Db, subjectId: string): Promise<boolean> {
  const found = await db
    .select({ id: recordParts.id })
    .from(recordParts)
    .where(
      and(
        eq(recordParts.riskSubjectId, subjectId),
        ne(recordParts.kind, 'annotations'),
        or(ne(recordParts.kind, 'fees'), gt(recordParts.documents, 0)),
      ),
    )
    .limit(1);
  return found.length > 0;
}

export const assessmentRoutes: Routes = (services) => {
  const { db } = services;

  return {
    async getFileDetails({ user, query: { queryId, abridged } }) {
      const query = await requireQuery(db, user.workspaceId, queryId);
      const subject = await requireSubject(db, user.workspaceId, query.riskSubjectId);
      const areas = await assessQuery(services, subject, query);
      return { queryId: query.queryId, query, expositionAreas: abridged ? areas.map(abridgeArea) : areas };
    },

    listRules: async () => ruleCatalogue(),
  };
};
