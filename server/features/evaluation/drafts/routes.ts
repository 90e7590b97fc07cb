import { formatPeriod } from '../../../../lib/domain/period.ts';
import type { ScreenRows } from '../../../../lib/domain/screen-rows.ts';
import { createMeter } from '../../../infra/cpu/meter.ts';
import { inWorkspace } from '../../../infra/database/database.ts';
import { riskSubjects } from '../../../infra/database/schema/portfolio.ts';
import type { Routes } from '../../../infra/feature.ts';
import { Refusal } from '../../../infra/refusal.ts';
import { exportName } from '../../../reports/export-name.ts';
import { IDLE, readTypedValues } from '../../../tax/index.ts';
import { recordAudit } from '../../accounts/index.ts';
import { displayName, nameWithRut, requireSubject } from '../../clients/index.ts';
import { withUpload } from '../../records/index.ts';
import { measureAccuracy } from './accuracy.ts';
import { draftTasks, loadDraftInput, refreshDraft, requireBegun } from './draft-month.ts';
import { saveTypedBy } from './store.ts';

const REVIEW_BUDGET = { ms: 60_000, bytes: 800 * 2 ** 20 };

export const draftRoutes: Routes = (services) => {
  const { db, cpu } = services;

  return {
    getDraft: async ({ user, params }) =>
      refreshDraft(services, await requireSubject(db, user.workspaceId, params.id), params.period),

    async typeIntoDraft({ user, params: { id, period }, body }) {
      const subject = await requireSubject(db, user.workspaceId, id);
      requireBegun(period);
      const reading = readTypedValues(Object.entries(body.set), period);
      if (!reading.ok) throw new Refusal(400, 'invalid-request', reading.message);
      await saveTypedBy(db, user.name, subject.id, period, reading.values, body);
      return refreshDraft(services, subject, period);
    },

    async markIdle({ user, body: { period, riskSubjectIds, idle } }) {
      const subjects = [];
      for (const id of new Set(riskSubjectIds)) subjects.push(await requireSubject(db, user.workspaceId, id));
      const withDocuments: string[] = [];
      for (const subject of subjects)
        if (idle && !(await refreshDraft(services, subject, period)).idle.possible)
          withDocuments.push(displayName(subject));
        else await saveTypedBy(db, user.name, subject.id, period, new Map([[IDLE, idle ? 1 : null]]));
      return { changed: subjects.length - withDocuments.length, withDocuments };
    },

    getAccuracy: ({ user }) =>
      measureAccuracy(db, inWorkspace(riskSubjects, user.workspaceId), (input) =>
        cpu.run(draftTasks, 'countsOf', input),
      ),

    async listDraftEvidence({ user, params: { id, period, key }, query }) {
      const { input } = await loadDraftInput(db, await requireSubject(db, user.workspaceId, id), period);
      return cpu.run(draftTasks, 'evidencePageOf', { ...input, ...query, key });
    },

    async reviewDraft(request) {
      const { user, params, body } = request;
      const subject = await requireSubject(db, user.workspaceId, params.id);
      const reviewOf = async (intended: string | ScreenRows | { name: string; bytes: Uint8Array }) => {
        const { input } = await loadDraftInput(db, subject, params.period);
        const meter = createMeter(
          typeof intended === 'object' && 'name' in intended ? intended.name : 'El texto',
          REVIEW_BUDGET,
        );
        return cpu.read(draftTasks, 'reviewOf', { ...input, intended }, { meter });
      };
      const review = await (body
        ? reviewOf('text' in body ? body.text : body.screen)
        : withUpload(request, ({ files }) => reviewOf(files[0] ?? '')));
      if ('refusal' in review) throw new Refusal(400, 'unreadable-codes', review.refusal);
      return review;
    },

    async exportDraft({ user, params: { id, period, format } }) {
      const subject = await requireSubject(db, user.workspaceId, id);
      const { rut, name, sample } = subject;
      const draft = await refreshDraft(services, subject, period);
      const input = format === 'xlsx' ? (await loadDraftInput(db, subject, period)).input : null;
      const bytes = await cpu.run(draftTasks, 'draftFile', { draft, input, rut, name, sample, format });
      await recordAudit(db, user, 'export', `Borrador del F29 de ${formatPeriod(period)} de ${nameWithRut(subject)}`);
      return { name: `${exportName('borrador-f29', subject, period)}.${format}`, bytes };
    },
  };
};
