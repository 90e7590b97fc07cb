import type { YearSheet } from '../../../../lib/contracts/year.ts';
import { periodYear } from '../../../../lib/domain/period.ts';
import { today } from '../../../infra/clock.ts';
import { cpuModule } from '../../../infra/cpu/pool.ts';
import type { Feature } from '../../../infra/feature.ts';
import type { Services } from '../../../infra/services.ts';
import { exportName } from '../../../reports/export-name.ts';
import { recordAudit } from '../../accounts/index.ts';
import { loadParameters, nameWithRut, profileOf, requireSubject, type SubjectRow } from '../../clients/index.ts';
import { listHoldings, loadPartsOfYear } from '../../records/index.ts';

const tasks = cpuModule<typeof import('./tasks.ts')>(new URL('./tasks.js', import.meta.url));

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
  routes(services) {
    const { db, cpu } = services;

    return {
      async listYears({ user, params }) {
        const subject = await requireSubject(db, user.workspaceId, params.id);
        const years = (await listHoldings(db, subject.id)).flatMap(({ period }) => (period ? periodYear(period) : []));
        return { years: [...new Set(years)].sort((a, b) => b - a) };
      },

      getYear: async ({ user, params }) =>
        sheetOf(services, await requireSubject(db, user.workspaceId, params.id), params.year),

      async exportYear({ user, params: { id, year } }) {
        const subject = await requireSubject(db, user.workspaceId, id);
        const { name, rut, sample } = subject;
        const bytes = await cpu.run(tasks, 'xlsxOf', {
          sheet: await sheetOf(services, subject, year),
          name,
          rut,
          sample,
        });
        await recordAudit(db, user, 'export', `Año ${year} de ${nameWithRut(subject)}, en Excel`);
        return { name: `${exportName(`anual-${year}`, subject, today())}.xlsx`, bytes };
      },
    };
  },
};
