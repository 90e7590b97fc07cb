import type { ComparisonQuery } from '../../../../lib/contracts/books.ts';
import { BOOK_LABELS } from '../../../../lib/domain/books.ts';
import { addMonths, formatPeriod, type Period, periodRange } from '../../../../lib/domain/period.ts';
import { today } from '../../../infra/clock.ts';
import { cpuModule } from '../../../infra/cpu/pool.ts';
import type { Db } from '../../../infra/database/database.ts';
import type { Routes } from '../../../infra/feature.ts';
import { notFound } from '../../../infra/refusal.ts';
import { exportName } from '../../../reports/export-name.ts';
import { recordAudit } from '../../accounts/index.ts';
import { nameWithRut, requireSubject, type SubjectRow } from '../../clients/index.ts';
import { listHoldings, loadBookParts } from '../files/load.ts';

const tasks = cpuModule<typeof import('./tasks.ts')>(new URL('./tasks.js', import.meta.url));

async function requestFor(db: Db, { id, rut, name, sample }: SubjectRow, period: Period, query: ComparisonQuery) {
  const parts = await loadBookParts(db, id, query.side, periodRange(addMonths(period, -2), addMonths(period, 2)));
  return { ...query, taxpayer: { rut, name, sample }, period, parts, asOf: today() };
}

function required<Result>(result: Result | null, period: Period): Result {
  if (result) return result;
  throw notFound(`Para comparar ${formatPeriod(period)} hacen falta el libro del contribuyente y el registro del SII.`);
}

export const bookRoutes: Routes = ({ db, cpu }) => ({
  async listOwnBooks({ user, params }) {
    const held = await listHoldings(db, (await requireSubject(db, user.workspaceId, params.id)).id);
    const has = (kind: string, side: string, period: Period) =>
      held.some((part) => part.kind === kind && part.book === side && part.period === period);
    const periods = [...new Set(held.flatMap(({ kind, period }) => (kind === 'own-book' && period) || []))];
    return {
      books: periods
        .sort()
        .reverse()
        .flatMap((period) =>
          (['purchases', 'sales'] as const)
            .filter((side) => has('own-book', side, period))
            .map((side) => ({ period, side, hasRegister: has('register', side, period) })),
        ),
    };
  },

  async compareBook({ user, params: { id, period }, query }) {
    const subject = await requireSubject(db, user.workspaceId, id);
    return required(await cpu.run(tasks, 'comparisonOf', await requestFor(db, subject, period, query)), period);
  },

  async exportBookComparison({ user, params: { id, period }, query: { side } }) {
    const subject = await requireSubject(db, user.workspaceId, id);
    const request = await requestFor(db, subject, period, { side, page: 1 });
    const bytes = required(await cpu.run(tasks, 'comparisonXlsx', request), period);
    const book = BOOK_LABELS[side].toLowerCase();
    await recordAudit(
      db,
      user,
      'export',
      `Libro y registro de ${book} de ${formatPeriod(period)}, de ${nameWithRut(subject)}`,
    );
    return { name: `${exportName(`libro-${book}-${period}`, subject, today())}.xlsx`, bytes };
  },
});
