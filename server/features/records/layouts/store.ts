import { asc } from 'drizzle-orm';
import type { SavedLayout } from '../../../../lib/contracts/layouts.ts';
import { type Db, inWorkspace } from '../../../infra/database/database.ts';
import { layouts } from '../../../infra/database/schema/records.ts';

export async function loadLayouts(db: Db, workspaceId: string): Promise<SavedLayout[]> {
  const rows = await db.select().from(layouts).where(inWorkspace(layouts, workspaceId)).orderBy(asc(layouts.name));
  return rows.map(({ id, name, layout, createdBy, createdAt }) => ({
    ...layout,
    id,
    name,
    createdBy,
    createdAt: createdAt.toISOString(),
  }));
}
