import { eq } from 'drizzle-orm';
import type { Assessment } from '../../../../lib/contracts/assessment.ts';
import { now } from '../../../infra/clock.ts';
import type { Db } from '../../../infra/database/database.ts';
import { followUpEntries, followUps } from '../../../infra/database/schema/closing.ts';
import { wasCheckedAgain } from '../../../tax/engine/index.ts';

type Row = typeof followUps.$inferSelect;

/** Null where the run changes nothing. A finding that is gone only because its data is gone stays as it was. */
function turnOf(row: Row, assessment: Assessment): { closes: boolean; text: string } | null {
  const finding = assessment.findings.find(({ key }) => key === row.findingKey);
  if (!finding)
    return wasCheckedAgain(row, assessment) ? { closes: true, text: 'Cerrado: el hallazgo se resolvió.' } : null;
  if (finding.explained) return { closes: true, text: 'Cerrado: el hallazgo se explicó.' };
  if (finding.prescribed) return { closes: true, text: 'Cerrado: el período prescribió.' };
  return { closes: false, text: 'Reabierto: el hallazgo vuelve a estar pendiente.' };
}

/** Closes and reopens a taxpayer's follow-ups by its new standing assessment, in the transaction that stores it. */
export async function settleFollowUps(tx: Db, riskSubjectId: string, assessment: Assessment): Promise<void> {
  for (const row of await tx.select().from(followUps).where(eq(followUps.riskSubjectId, riskSubjectId))) {
    const turn = turnOf(row, assessment);
    if (!turn || turn.closes === (row.closedAt !== null)) continue;
    await tx
      .update(followUps)
      .set({ closedAt: turn.closes ? now() : null })
      .where(eq(followUps.id, row.id));
    await tx
      .insert(followUpEntries)
      .values({ followUpId: row.id, isNote: false, text: turn.text, createdBy: 'Sereno' });
  }
}
