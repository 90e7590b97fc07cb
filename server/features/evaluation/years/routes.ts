import { idParams } from '../../../../lib/contracts/scalars.ts';
import { type YearSheet, yearList, yearParams, yearSheet } from '../../../../lib/contracts/year.ts';
import { periodYear } from '../../../../lib/domain/period.ts';
import { today } from '../../../infra/clock.ts';
import { cpuModule } from '../../../infra/cpu/pool.ts';
import type { Feature } from '../../../infra/feature.ts';
import { MEDIA_TYPES, sendFile } from '../../../infra/http/send-file.ts';
import type { Services } from '../../../infra/services.ts';
import { exportName } from '../../../reports/export-name.ts';
import { recordAudit } from '../../accounts/index.ts';
import { loadParameters, nameWithRut, profileOf, requireSubject, type SubjectRow } from '../../clients/index.ts';
import { listHoldings, loadPartsOfYear } from '../../records/index.ts';

const tasks = cpuModule<typeof import('./tasks.ts')>(new URL('./tasks.js', import.meta.url));

const path = '/api/risk-subjects/:id/years';
const tags = ['years'];

const sheetOf = async ({ db, cpu }: Services, subject: SubjectRow, year: number): Promise<YearSheet> =>
  cpu.run(tasks, 'sheetOf', {
    rut: subject.rut,
    profile: profileOf(subject),
    parts: await loadPartsOfYear(db, subject.id, year),
    year,
    asOf: today(),
    parameters: await loadParameters(db, subject.workspaceId),
  });

export const yearsFeature: Feature = {
  routes(api, services) {
    const { db, cpu } = services;

    api.get(
      path,
      { schema: { summary: 'List the years with records', tags, params: idParams, response: { 200: yearList } } },
      async ({ user, params }) => {
        const subject = await requireSubject(db, user.workspaceId, params.id);
        const years = (await listHoldings(db, subject.id)).flatMap(({ period }) => (period ? periodYear(period) : []));
        return { years: [...new Set(years)].sort((a, b) => b - a) };
      },
    );

    api.get(
      `${path}/:year`,
      { schema: { summary: "Get a year's sheet", tags, params: yearParams, response: { 200: yearSheet } } },
      async ({ user, params }) => sheetOf(services, await requireSubject(db, user.workspaceId, params.id), params.year),
    );

    api.get(
      `${path}/:year/xlsx`,
      { schema: { summary: "Export a year's sheet as XLSX", tags, params: yearParams } },
      async ({ user, params: { id, year } }, reply) => {
        const subject = await requireSubject(db, user.workspaceId, id);
        const { name, rut, sample } = subject;
        const bytes = await cpu.run(tasks, 'xlsxOf', {
          sheet: await sheetOf(services, subject, year),
          name,
          rut,
          sample,
        });
        await recordAudit(db, user, 'export', `Año ${year} de ${nameWithRut(subject)}, en Excel`);
        return sendFile(reply, `${exportName(`anual-${year}`, subject, today())}.xlsx`, MEDIA_TYPES.xlsx, bytes);
      },
    );
  },
};
