import type { ParameterTable, ParameterValue } from '../../../../lib/contracts/parameters.ts';
import { periodOf } from '../../../../lib/domain/calendar-date.ts';
import { addMonths, formatPeriod } from '../../../../lib/domain/period.ts';
import { formatPesos } from '../../../../lib/domain/pesos.ts';
import { now, today } from '../../../infra/clock.ts';
import { hasId, inWorkspace } from '../../../infra/database/database.ts';
import { parameterValues } from '../../../infra/database/schema/parameters.ts';
import { standings } from '../../../infra/database/schema/standings.ts';
import type { Routes } from '../../../infra/feature.ts';
import { notFound, Refusal } from '../../../infra/refusal.ts';
import { buildParameters, entryAt, parameterDoubt, parameterProblem, tableStates } from '../../../tax/index.ts';
import { readWorkspace, recordAudit } from '../../accounts/index.ts';
import { inputsChanged } from '../standings/inputs-changed.ts';
import { fetchIndicators } from './indicators.ts';
import { listParameters, loadParameters, loadParameterValues, toRow } from './store.ts';

const sameSlot = (a: ParameterValue, b: ParameterValue): boolean => a.table === b.table && a.key === b.key;

const titleOf = (table: ParameterTable): string | undefined =>
  tableStates(buildParameters(), today()).find((state) => state.table === table)?.title;

export const parameterRoutes: Routes = (services) => {
  const { db, settings } = services;
  const list = (workspaceId: string) => listParameters(db, workspaceId, today());

  async function add(
    user: Parameters<typeof recordAudit>[1],
    body: ParameterValue & { replace?: boolean | undefined },
  ) {
    // A correction is not judged against the value that it replaces.
    const others = (await loadParameterValues(db, user.workspaceId)).filter((value) => !sameSlot(value, body));
    const parameters = buildParameters(others);
    const problem = parameterProblem(body, parameters);
    if (problem) throw new Refusal(400, 'invalid-parameter', problem);
    const doubt = !body.replace && parameterDoubt(body, parameters, today());
    if (doubt) throw new Refusal(409, 'needs-confirmation', doubt);
    const row = { ...toRow(user.workspaceId, user.name, body), createdAt: now() };
    await db.transaction(async (tx) => {
      await tx
        .insert(parameterValues)
        .values(row)
        .onConflictDoUpdate({
          target: [parameterValues.workspaceId, parameterValues.tableName, parameterValues.key],
          set: row,
        });
      await inputsChanged(tx, inWorkspace(standings, user.workspaceId), 'parameters');
      await recordAudit(tx, user, 'parameter-changed', `Agregó ${titleOf(body.table)}, ${body.key}: ${body.value}`);
    });
    return list(user.workspaceId);
  }

  return {
    listParameters: ({ user }) => list(user.workspaceId),

    addParameter: ({ user, body }) => add(user, body),

    async addUtm({ user, params: { period }, body }) {
      const [known, value] = entryAt(await loadParameters(db, user.workspaceId), 'utm', period);
      if (known === period && value === body.value) return list(user.workspaceId);
      if (known === period)
        throw new Refusal(
          409,
          'changed-meanwhile',
          `La UTM de ${formatPeriod(period)} ya está: ${formatPesos(value)}. Quien administra puede corregirla en Parámetros.`,
        );
      if (period > addMonths(periodOf(today()), 1))
        throw new Refusal(400, 'invalid-parameter', `La UTM de ${formatPeriod(period)} aún no se publica.`);
      return add(user, { ...body, table: 'utm', key: period, source: 'SII, Valores y fechas' });
    },

    async fetchIndicators({ user: { workspaceId } }) {
      if (!(await readWorkspace(db, settings, workspaceId)).publicIndicators)
        throw new Refusal(
          409,
          'indicators-off',
          'Los indicadores públicos están apagados. Quien administra puede encenderlos.',
        );
      return { message: await fetchIndicators(services, workspaceId, new AbortController().signal) };
    },

    async removeParameter({ user, params }) {
      await db.transaction(async (tx) => {
        const [removed] = await tx
          .delete(parameterValues)
          .where(inWorkspace(parameterValues, user.workspaceId, hasId(parameterValues.id, params.id)))
          .returning();
        if (!removed) throw notFound('No encontramos ese valor.');
        await inputsChanged(tx, inWorkspace(standings, user.workspaceId), 'parameters');
        await recordAudit(tx, user, 'parameter-changed', `Quitó ${titleOf(removed.tableName)}, ${removed.key}`);
      });
      return list(user.workspaceId);
    },
  };
};
