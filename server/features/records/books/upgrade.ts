import { and, eq, inArray, sql } from 'drizzle-orm';
import { queries, recordParts } from '../../../infra/database/schema/records.ts';
import type { Services } from '../../../infra/services.ts';
import { decodePart, packPart, VERSION } from '../../../tax/stored/part.ts';
import { lockLedger, settleLedger } from '../files/ledger-store.ts';
import { partOfQuery } from '../files/load.ts';

/**
 * Earlier releases stored a program's book as the SII's register. One is told by lacking both the SII's file name and
 * any date of receipt, and the register that it had replaced counts again. Each is rewritten, so as to be judged once.
 */
export async function tellStoredBooks({ db }: Services): Promise<void> {
  const isUnjudged = and(
    eq(recordParts.kind, 'register'),
    inArray(recordParts.book, ['sales', 'purchases']),
    sql`case when ${queries.channel} = 'file' and ${queries.fileName} !~* 'RCV_'
      then get_byte(substring(${recordParts.data} for 1), 0) < ${VERSION} end`,
  );
  const { id, queryId, riskSubjectId, data } = recordParts;
  const subjects = await db
    .selectDistinct({ riskSubjectId })
    .from(recordParts)
    .innerJoin(queries, partOfQuery)
    .where(isUnjudged);
  for (const subject of subjects)
    await db.transaction(async (tx) => {
      await lockLedger(tx, subject.riskSubjectId);
      const rows = await tx
        .select({ id, queryId, data })
        .from(recordParts)
        .innerJoin(queries, partOfQuery)
        .where(and(eq(riskSubjectId, subject.riskSubjectId), isUnjudged));
      let foundBook = false;
      for (const row of rows) {
        const part = decodePart(row.data);
        const isBook = part.kind === 'register' && part.documents.count > 0 && !part.documents.receivedOn.some(Boolean);
        const packed = packPart(isBook ? { ...part, kind: 'own-book' } : part);
        await tx.update(recordParts).set({ kind: packed.kind, data: packed.data }).where(eq(id, row.id));
        if (isBook) await tx.update(queries).set({ digest: packed.digest }).where(eq(queries.id, row.queryId));
        foundBook ||= isBook;
      }
      if (foundBook)
        await settleLedger(tx, subject.riskSubjectId, (await lockLedger(tx, subject.riskSubjectId)).ledger);
    });
}
