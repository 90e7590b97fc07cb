import { asc } from 'drizzle-orm';
import type { ParameterList, ParameterValue } from '../../../../lib/contracts/parameters.ts';
import type { CalendarDate } from '../../../../lib/domain/calendar-date.ts';
import { type Db, inWorkspace } from '../../../infra/database/database.ts';
import { parameterValues } from '../../../infra/database/schema/parameters.ts';
import { standings } from '../../../infra/database/schema/standings.ts';
import { buildParameters, entryAt, type Parameters, parameterProblem, tableStates } from '../../../tax/index.ts';
import { inputsChanged } from '../standings/inputs-changed.ts';

type AddedValue = ParameterList['tables'][number]['added'][number];

/** What this workspace added to the shipped tables, for `buildParameters`. */
export async function loadParameterValues(db: Db, workspaceId: string): Promise<AddedValue[]> {
  const rows = await db
    .select()
    .from(parameterValues)
    .where(inWorkspace(parameterValues, workspaceId))
    .orderBy(asc(parameterValues.key));
  return rows.map(({ id, tableName, key, value, source, createdBy, createdAt }) => ({
    id,
    table: tableName,
    key,
    value,
    source,
    by: createdBy,
    at: createdAt.toISOString(),
  }));
}

export const loadParameters = async (db: Db, workspaceId: string): Promise<Parameters> =>
  buildParameters(await loadParameterValues(db, workspaceId));

export async function listParameters(db: Db, workspaceId: string, today: CalendarDate): Promise<ParameterList> {
  const added = await loadParameterValues(db, workspaceId);
  return {
    tables: tableStates(buildParameters(added), today).map((state) => ({
      ...state,
      added: added.filter(({ table }) => table === state.table),
    })),
  };
}

export const toRow = (workspaceId: string, createdBy: string, { table, key, value, source }: ParameterValue) => ({
  workspaceId,
  tableName: table,
  key,
  value,
  source,
  createdBy,
});

/** Fills gaps from an indicator service, and says how many. It replaces no value, and skips an implausible one. */
export async function addPublishedValues(
  db: Db,
  workspaceId: string,
  published: readonly ParameterValue[],
): Promise<number> {
  const known: ParameterValue[] = await loadParameterValues(db, workspaceId);
  const fresh: ParameterValue[] = [];
  let parameters = buildParameters(known);
  for (const value of published.toSorted((a, b) => a.key.localeCompare(b.key))) {
    if (entryAt(parameters, value.table, value.key)[0] === value.key || parameterProblem(value, parameters)) continue;
    fresh.push(value);
    parameters = buildParameters([...known, ...fresh]);
  }
  if (fresh.length > 0)
    await db.transaction(async (tx) => {
      await tx
        .insert(parameterValues)
        .values(fresh.map((value) => toRow(workspaceId, 'Indicadores públicos', value)))
        .onConflictDoNothing();
      await inputsChanged(tx, inWorkspace(standings, workspaceId), 'parameters');
    });
  return fresh.length;
}
