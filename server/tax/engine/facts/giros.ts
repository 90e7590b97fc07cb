import { addDays, type CalendarDate } from '../../../../lib/domain/calendar-date.ts';
import { type Giro, type GirosPart, isAnnulled } from '../../records/giros/part.ts';
import type { Origin, Sourced } from '../../records/parts.ts';

/** The SII may issue a giro with each month's return. */
const TABLE_HOLDS_DAYS = 31;

export interface SeenGiro extends Giro {
  origin: Origin;
  seenOn: CalendarDate;
  /** It had a balance after its due date. One seen before that date may have been paid in time. */
  overdue: boolean;
}

export interface Giros {
  /** Each folio as last seen, annulled ones aside, by due date. */
  list: SeenGiro[];
  /** The day of the latest table. */
  seenOn: CalendarDate;
  /** Why the tables may not show every giro owed at the cut-off, as a clause in Spanish. */
  partial: string | null;
  outdated: boolean;
}

const standsInFor = (later: GirosPart, earlier: GirosPart): boolean => {
  const folios = new Set(later.giros.map(({ folio }) => folio));
  return earlier.giros.every(({ folio }) => folios.has(folio));
};

/** `parts` are in order of arrival. */
export function collectGiros(parts: readonly Sourced[], asOf: CalendarDate): Giros | null {
  const tables = parts.filter((part) => part.kind === 'giros');
  const dayOf = ({ origin }: Sourced): CalendarDate => origin.obtainedOn ?? asOf;
  const seenOn = tables.map(dayOf).sort().at(-1);
  if (!seenOn) return null;
  const byFolio = new Map<number, SeenGiro>();
  for (const table of tables)
    for (const giro of table.giros) {
      const overdue = giro.balance > 0 && giro.dueOn < asOf && giro.dueOn < dayOf(table);
      byFolio.set(giro.folio, { ...giro, origin: table.origin, seenOn: dayOf(table), overdue });
    }
  const list = [...byFolio.values()]
    .filter((giro) => !isAnnulled(giro))
    .sort((a, b) => a.dueOn.localeCompare(b.dueOn) || a.folio - b.folio);
  const whole = tables.filter(({ partial }) => !partial);
  return {
    list,
    seenOn,
    partial:
      tables.find((table) => table.partial && !whole.some((other) => standsInFor(other, table)))?.partial ?? null,
    outdated:
      addDays(seenOn, TABLE_HOLDS_DAYS) < asOf ||
      list.some(({ balance, dueOn, overdue }) => balance > 0 && dueOn < asOf && !overdue),
  };
}
