import type { CalendarDate } from '../../../lib/domain/calendar-date.ts';
import type { Period } from '../../../lib/domain/period.ts';
import type { Rut } from '../../../lib/domain/rut.ts';
import type { Parameters } from '../parameters/parameters.ts';
import type { Fault } from './model.ts';
import type { Trade } from './trades.ts';

/** The months in which each fault is switched on. */
export type Faults = Partial<Record<Fault, readonly Period[] | 'always'>>;

export interface TaxpayerRecipe {
  seed: number;
  lastPeriod: Period;
  rut?: Rut;
  name?: string;
  /** 12 by default. */
  months?: number;
  /** Sales detail plus purchases in REGISTRO, before faults add any. 24 by default. */
  documentsPerMonth?: number;
  /** Net invoiced sales in a usual month. About a million pesos an invoice by default. */
  monthlySales?: number;
  /** Whether it also sells with boletas. True by default. */
  receipts?: boolean;
  /** What it does besides plain trading. */
  trades?: readonly Trade[];
  faults?: Faults;
  /** The size of each fault, as a share of the month's figure. A quarter by default. */
  faultShare?: number;
  /** No return is dated after this day. */
  today?: CalendarDate;
  /** For the UTM that indexes carried credit. The shipped tables by default. */
  parameters?: Parameters;
}
