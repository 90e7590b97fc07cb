import type { CalendarDate } from '../../../lib/domain/calendar-date.ts';
import type { Period } from '../../../lib/domain/period.ts';
import type { Rut } from '../../../lib/domain/rut.ts';
import type { TaxpayerProfile } from '../../../lib/domain/taxpayer-profile.ts';
import type { Sourced } from './parts.ts';

/** What public sources say of a counterparty. One that no source lists has no entry, and is unknown. */
export interface SupplierFacts {
  /** For messages, such as `nómina del SII`. */
  source: string;
  asOf: CalendarDate | null;
  startOfActivities: CalendarDate | null;
  /** Término de giro; null while it is open. */
  endOfActivities: CalendarDate | null;
  /** Known only by its activities, so nothing says whether it is open. */
  undated?: boolean;
  /** Null where no source gives them. */
  activityCodes: number[] | null;
  /** The SII's grave alerts, verbatim. Null where its situación tributaria was not read. */
  graveAlerts: string[] | null;
}

/** All that the engine knows about one taxpayer. */
export interface TaxpayerRecords {
  rut: Rut;
  profile: Partial<TaxpayerProfile>;
  /** Oldest first, as they arrived: the engine applies `currentParts`. */
  parts: Sourced[];
  /** The months whose postponed IVA an analyst marked as paid. */
  markedPaid?: readonly Period[];
  /** By RUT without its check digit. */
  suppliers: ReadonlyMap<number, SupplierFacts>;
}
