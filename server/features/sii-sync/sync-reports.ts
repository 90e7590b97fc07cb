import { and, eq, ne } from 'drizzle-orm';
import type { SourceReport } from '../../../lib/contracts/assessment.ts';
import { formatPeriodRuns } from '../../../lib/domain/period.ts';
import { describeMisses } from '../../../lib/sii/misses.ts';
import type { Slot } from '../../../lib/sii/reading.ts';
import type { Miss, PlannedMonth } from '../../../lib/sii/walk.ts';
import type { Db } from '../../infra/database/database.ts';
import { siiSlots } from '../../infra/database/schema/sources.ts';
import { report } from '../sii-access/index.ts';
import { isMainSlot } from './plan.ts';

const SOURCES = [
  {
    source: 'sii-rcv',
    covers: (slot: Slot) => slot !== 'f29',
    read: 'Se leyó el registro de compras y ventas',
    none: 'El SII no tiene compras ni ventas de este contribuyente',
  },
  {
    source: 'sii-f29',
    covers: (slot: Slot) => slot === 'f29',
    read: 'Se leyeron los F29',
    none: 'El SII no tiene ningún F29 de este contribuyente',
  },
];

/** How the RCV and the F29 each fared. */
export async function reportSync(
  db: Db,
  subjectId: string,
  months: readonly PlannedMonth[],
  misses: readonly Miss[],
): Promise<SourceReport[]> {
  const withData = await db
    .selectDistinct({ slot: siiSlots.slot })
    .from(siiSlots)
    .where(and(eq(siiSlots.riskSubjectId, subjectId), ne(siiSlots.fingerprint, '')));

  return SOURCES.map(({ source, covers, read, none }) => {
    const own = misses.filter(({ slot }) => covers(slot));
    if (own.some(({ slot }) => isMainSlot(slot))) return report(source, 'failed', describeMisses(own));
    const periods = months.filter(({ open }) => !(open && covers('f29'))).map(({ period }) => period);
    const range = periods.length > 0 ? ` de ${formatPeriodRuns(periods)}` : '';
    if (!withData.some(({ slot }) => covers(slot))) return report(source, 'empty', `${none}${range}.`);
    return report(source, 'ok', `${read}${range}.${own.length > 0 ? ` ${describeMisses(own)}` : ''}`);
  });
}
