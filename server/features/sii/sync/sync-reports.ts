import { and, eq, ne } from 'drizzle-orm';
import type { SourceReport } from '../../../../lib/contracts/assessment.ts';
import { formatPeriodRuns } from '../../../../lib/domain/period.ts';
import type { Slot } from '../../../../lib/domain/sii-slots.ts';
import type { Miss, PlannedMonth } from '../../../../lib/sii/walk.ts';
import { describeMisses } from '../../../../lib/sii/walk.ts';
import type { Db } from '../../../infra/database/database.ts';
import { siiSlots } from '../../../infra/database/schema/sources.ts';
import { report } from '../access/context.ts';
import { SLOT_RULES, type Source } from './slot-rules.ts';

const WORDING = {
  'sii-rcv': {
    read: 'Se leyó el registro de compras y ventas',
    none: 'El SII no tiene compras ni ventas de este contribuyente',
  },
  'sii-f29': { read: 'Se leyeron los F29', none: 'El SII no tiene ningún F29 de este contribuyente' },
  'sii-f22': { read: 'Se consultaron los F22 y sus observaciones', none: null },
  'sii-fees': {
    read: 'Se leyeron las boletas de honorarios y de terceros',
    none: 'El SII no tiene boletas de honorarios ni de terceros de este contribuyente',
  },
  'sii-notices': { read: 'Se leyó la lista de notificaciones y cartas del SII, sin abrirlas', none: null },
} satisfies Record<Source, { read: string; none: string | null }>;

/** How each source fared. */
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

  return Object.entries(WORDING).flatMap(([source, { read, none }]) => {
    const covers = ({ slot }: { slot: Slot }) => SLOT_RULES[slot].source === source;
    const own = misses.filter(covers);
    if (own.some(({ slot }) => SLOT_RULES[slot].essential)) return report(source, 'failed', describeMisses(own));
    const asked = ({ wanted }: PlannedMonth) => wanted.some(covers);
    if (!none) return months.some(asked) ? report(source, 'ok', `${read}.`) : [];
    const periods = months.filter((month) => !month.open || asked(month)).map(({ period }) => period);
    const range = periods.length > 0 ? ` de ${formatPeriodRuns(periods)}` : '';
    if (!withData.some(covers)) return report(source, 'empty', `${none}${range}.`);
    return report(source, 'ok', `${read}${range}.${own.length > 0 ? ` ${describeMisses(own)}` : ''}`);
  });
}
