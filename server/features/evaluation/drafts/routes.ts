import { z } from 'zod';
import { draft, draftParams, draftReview, reviewRequest, typeRequest } from '../../../../lib/contracts/draft.ts';
import { exportFormat } from '../../../../lib/contracts/exports.ts';
import { evidencePage, evidenceQuery } from '../../../../lib/contracts/finding.ts';
import { formatPeriod } from '../../../../lib/domain/period.ts';
import { now } from '../../../infra/clock.ts';
import { createMeter } from '../../../infra/cpu/meter.ts';
import type { Feature } from '../../../infra/feature.ts';
import type { Api } from '../../../infra/http/api.ts';
import { MEDIA_TYPES, sendFile } from '../../../infra/http/send-file.ts';
import { Refusal } from '../../../infra/refusal.ts';
import type { Services } from '../../../infra/services.ts';
import { exportName } from '../../../reports/export-name.ts';
import { readTypedValues } from '../../../tax/engine/index.ts';
import { recordAudit } from '../../accounts/index.ts';
import { nameWithRut, requireSubject } from '../../clients/index.ts';
import { acceptUploads, withUpload } from '../../records/index.ts';
import { draftTasks, loadDraftInput, refreshDraft, requireBegun } from './draft-month.ts';
import { saveTyped } from './store.ts';

const PATH = '/api/risk-subjects/:id/drafts/:period';
const REVIEW_BUDGET = { ms: 60_000, bytes: 800 * 2 ** 20 };

const tags = ['drafts'];

function routes(api: Api, services: Services): void {
  const { db, cpu } = services;

  acceptUploads(api);

  api.get(
    PATH,
    { schema: { summary: "Draft a month's F29", tags, params: draftParams, response: { 200: draft } } },
    async ({ user, params }) =>
      refreshDraft(services, await requireSubject(db, user.workspaceId, params.id), params.period),
  );

  api.put(
    PATH,
    {
      schema: {
        summary: 'Type values into a draft',
        tags,
        params: draftParams,
        body: typeRequest,
        response: { 200: draft },
      },
    },
    async ({ user, params: { id, period }, body }) => {
      const subject = await requireSubject(db, user.workspaceId, id);
      requireBegun(period);
      const reading = readTypedValues(Object.entries(body.set), period);
      if (!reading.ok) throw new Refusal(400, 'invalid-request', reading.message);
      const signed = (value: number | null) =>
        value === null ? null : { value, by: user.name, at: now().toISOString() };
      await saveTyped(
        db,
        subject.id,
        period,
        Object.fromEntries([...reading.values].map(([code, value]) => [code, signed(value)])),
      );
      return refreshDraft(services, subject, period);
    },
  );

  api.get(
    `${PATH}/evidence/:key`,
    {
      schema: {
        summary: "Page through the documents of a draft's line, by its code, or of a remark, by its key",
        tags,
        params: draftParams.extend({ key: z.string().max(100) }),
        querystring: evidenceQuery,
        response: { 200: evidencePage },
      },
    },
    async ({ user, params: { id, period, key }, query }) => {
      const { input } = await loadDraftInput(db, await requireSubject(db, user.workspaceId, id), period);
      return cpu.run(draftTasks, 'evidencePageOf', { ...input, ...query, key });
    },
  );

  api.post(
    `${PATH}/review`,
    {
      schema: {
        summary:
          'Compare the codes about to be filed, as `text` or a multipart `file`, with the draft. Nothing is stored',
        tags,
        params: draftParams,
        body: reviewRequest.nullish(),
        response: { 200: draftReview },
      },
    },
    async (request) => {
      const { user, params, body } = request;
      const subject = await requireSubject(db, user.workspaceId, params.id);
      const reviewOf = async (intended: string | { name: string; bytes: Uint8Array }) => {
        const { input } = await loadDraftInput(db, subject, params.period);
        const meter = createMeter(typeof intended === 'string' ? 'El texto' : intended.name, REVIEW_BUDGET);
        return cpu.read(draftTasks, 'reviewOf', { ...input, intended }, { meter });
      };
      const review = await (body ? reviewOf(body.text) : withUpload(request, ({ files }) => reviewOf(files[0] ?? '')));
      if ('refusal' in review) throw new Refusal(400, 'unreadable-codes', review.refusal);
      return review;
    },
  );

  api.get(
    `${PATH}/export/:format`,
    {
      schema: {
        summary: 'Export a draft as PDF or XLSX',
        tags,
        params: draftParams.extend({ format: exportFormat }),
      },
    },
    async ({ user, params: { id, period, format } }, reply) => {
      const subject = await requireSubject(db, user.workspaceId, id);
      const report = {
        draft: await refreshDraft(services, subject, period),
        name: subject.name,
        sample: subject.sample,
      };
      const bytes =
        format === 'pdf'
          ? await cpu.run(draftTasks, 'pdfOf', report)
          : await cpu.run(draftTasks, 'xlsxOf', { report, input: (await loadDraftInput(db, subject, period)).input });
      await recordAudit(db, user, 'export', `Borrador del F29 de ${formatPeriod(period)} de ${nameWithRut(subject)}`);
      return sendFile(reply, `${exportName('borrador-f29', subject, period)}.${format}`, MEDIA_TYPES[format], bytes);
    },
  );
}

export const draftsFeature: Feature = { routes };
