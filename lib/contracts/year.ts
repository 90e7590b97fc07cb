import { z } from 'zod';
import { REGIMES } from '../domain/taxpayer-profile.ts';
import { SWORN_RETURNS } from '../domain/yearly-returns.ts';
import { f29State } from './assessment.ts';
import { formDraft } from './draft.ts';
import { calendarDate, count, idParams, period, pesos } from './scalars.ts';

const YEAR_MESSAGE = 'El año debe estar entre 2000 y 2099.';

export const yearParams = idParams.extend({
  year: z.coerce.number(YEAR_MESSAGE).int(YEAR_MESSAGE).min(2000, YEAR_MESSAGE).max(2099, YEAR_MESSAGE),
});

export const yearColumn = z.object({
  key: z.string(),
  title: z.string(),
  unit: z.enum(['pesos', 'factor']),
  /** January to December. Null is unknown. */
  values: z.array(z.number().nullable()),
  /** Of the months known. Null for what does not add up, as a balance, or where no month is known. */
  total: pesos.nullable(),
  /** Every month is known. */
  complete: z.boolean(),
});

export const noEstimate = z.object({ code: z.enum(['regime-unknown', 'no-estimate']), message: z.string() });

export const yearSection = z.object({ title: z.string(), note: z.string(), columns: z.array(yearColumn) });

/** A calendar year's figures, for the F22 and sworn returns of the next. */
export const yearSheet = z.object({
  year: count,
  asOf: calendarDate,
  /** `open` has not ended, or its F29 is not yet due. `inactive` is outside the taxpayer's activity, and counts as 0. */
  months: z.array(z.object({ period, state: z.enum(['due', 'open', 'inactive']) })),
  /** What the yearly returns take from it. Each is a column's total. */
  headlines: z.array(yearColumn.pick({ key: true, title: true, total: true, complete: true })),
  sections: z.array(yearSection),
  missing: z.array(z.object({ title: z.string(), periods: z.array(period) })),
  /** Why the factors may still change; null once November's IPC is known. */
  provisional: z.string().nullable(),
  deadlines: z.array(z.object({ title: z.string(), date: calendarDate, description: z.string() })),
  /** Why its F22 cannot be estimated. */
  noEstimate: noEstimate.nullable(),
});

/** Those with records, newest first. */
export const yearList = z.object({ years: z.array(count) });

/** Something that would lower the tax. Typing `value` into `code` applies it. */
const offer = z.object({
  code: z.string(),
  title: z.string(),
  value: pesos,
  /** Against not using it. Null while the result lacks something. */
  saving: pesos.nullable(),
  applied: pesos,
  /** A code to type first, since `value` is only the most that it could be. */
  needs: z.string().nullable(),
  message: z.string(),
});

/** What an estimate comes to, without what is unknown. */
export const estimateOutcome = z.object({
  regime: z.enum(['pro-pyme', 'pro-pyme-transparent']),
  complete: z.boolean(),
  /** While the year is running, the last month that it counts. */
  soFar: period.nullable(),
  /** Its sales and purchases are known. Without them its amounts say nothing. */
  hasRegisters: z.boolean(),
  /** Code 1440 or 1630. Below 0, the loss. */
  base: pesos,
  /** Codes 91 and 87. */
  toPay: pesos,
  refund: pesos,
  /** What a transparent firm's owners carry beside the base, each by their share. A null PPM is unknown. */
  owners: z.object({ ppm: pesos.nullable(), assetCredit: pesos }).nullable(),
});

/** A year's F22, and the output of `sereno year --json`. */
export const estimate = formDraft.extend({
  year: count,
  ...estimateOutcome.shape,
  offers: z.array(offer),
  /** The codes that rest on an index that is not yet published. */
  provisional: z.array(z.string()),
  assumptions: z.array(z.string()),
  filed: z
    .object({ folio: z.string().nullable(), filedOn: calendarDate.nullable(), codes: formDraft.shape.codes })
    .nullable(),
});

export const swornReturn = z.object({
  form: z.enum(SWORN_RETURNS),
  /** False where it may be owed, and the records cannot tell. */
  certain: z.boolean(),
  /** Null where Sereno does not know that year's date. */
  dueOn: calendarDate.nullable(),
  note: z.string(),
  /** What it should show. Null is unknown. */
  totals: z.array(z.object({ title: z.string(), pesos: pesos.nullable() })),
});

/** What a list of clients shows of one year, so that it needs no engine. */
export const yearSummary = z.object({
  regime: z.enum(REGIMES).nullable(),
  dueOn: calendarDate,
  f22: f29State,
  /** The last day on which a source saw no return. */
  unfiledOn: calendarDate.nullable(),
  /** Its amounts are null while it is in doubt. */
  filed: z
    .object({
      filedOn: calendarDate.nullable(),
      toPay: pesos.nullable(),
      refund: pesos.nullable(),
      observed: z.boolean(),
    })
    .nullable(),
  /** What the SII's overdue giros of that F22 still bill. */
  billed: pesos.optional(),
  estimate: estimateOutcome.nullable(),
  sworn: z.array(swornReturn),
  /** Percent: the last one declared, and January's. Null where either is unknown, or the regime sets no rate. */
  ppmRate: z.object({ last: z.number(), next: z.number() }).nullable(),
  /** Null for a taxpayer that is no Pro Pyme. `near` is within a tenth of a limit. If `projected`, months not in hand are taken to be like the rest. */
  limit: z
    .object({
      state: z.enum(['within', 'near', 'past', 'unknown']),
      projected: z.boolean(),
      uf: count,
      averageUf: count,
    })
    .nullable(),
  /** The months whose F29 was not filed, is not known to be paid, or is not in hand. */
  f29: z.object({ missing: z.array(period), unpaid: z.array(period), unknown: z.array(period) }),
});

export type NoEstimate = z.infer<typeof noEstimate>;
export type Offer = z.infer<typeof offer>;
export type EstimateOutcome = z.infer<typeof estimateOutcome>;
export type Estimate = z.infer<typeof estimate>;
export type SwornReturnDue = z.infer<typeof swornReturn>;
export type YearSummary = z.infer<typeof yearSummary>;
export type YearColumn = z.infer<typeof yearColumn>;
export type YearSheet = z.infer<typeof yearSheet>;
