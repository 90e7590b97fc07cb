import type { CalendarDate } from '../../../../lib/domain/calendar-date.ts';
import type { Period } from '../../../../lib/domain/period.ts';

/** An order to pay, issued by the SII. */
export interface Giro {
  line: number;
  period: Period;
  folio: number;
  /** The form that it comes from, such as 29. */
  form: number | null;
  issuedOn: CalendarDate | null;
  dueOn: CalendarDate;
  /** Verbatim. `Vigente` does not mean unpaid: the balance says. */
  state: string;
  balance: number;
}

/** One consultation of the SII's giros. It shows a year at a time, so tables add up, and a folio's latest row counts. */
export interface GirosPart {
  kind: 'giros';
  giros: Giro[];
  /** Why some giros may be missing, as a clause in Spanish. */
  partial: string | null;
}

export const isAnnulled = ({ state }: Giro): boolean => /^(anulad|nul[ao])/i.test(state);
