import { z } from 'zod';
import { BOX_UNITS } from '../domain/draft-labels.ts';
import { SCREEN_LIMITS } from '../domain/screen-rows.ts';
import { calendarDate, charges, count, id, instant, period, pesos, rut } from './scalars.ts';

/** By code, without leading zeros. Rates are decimals. */
const codes = z.record(z.string(), z.number());

export const typedValue = z.object({
  value: z.number(),
  /** Null on the command line. */
  by: z.string().nullable(),
  at: instant.nullable(),
  /** It only confirms the computed value, and lapses if that changes. */
  confirms: z.literal(true).optional(),
});

/** A value that one click types. */
const offer = z.object({ label: z.string(), value: z.number() });

const box = z.object({
  code: z.string(),
  label: z.string(),
  unit: z.enum(BOX_UNITS),
  /** Null while it is unknown. */
  value: z.number().nullable(),
  /** What the records give; null where they cannot. */
  computed: z.number().nullable(),
  typed: typedValue.nullable(),
});

const draftLine = box.extend({
  /** The box beside it that counts its documents. */
  count: box.nullable(),
  /** A total is worked out from its terms, and cannot be typed. */
  total: z.boolean(),
  subtracts: z.boolean(),
  /** A total that was added up without one of its terms. */
  partial: z.boolean(),
  /** No file would settle it: the analyst is to type it or, where it has a value, to confirm that. */
  asked: z.boolean(),
  offers: z.array(offer),
  /** The filed months in which the draft would have had this line wrong. */
  misses: z.array(z.object({ period, drafted: z.number(), filed: z.number() })),
  /** Worth showing where the whole form is not. */
  inUse: z.boolean(),
  how: z.string(),
  evidenceCount: count,
});

const remark = z.object({
  /** Stands for a code in the route that pages evidence. */
  key: z.string(),
  /** `left-out` of the form; in it but `doubtful`; credit that is `offered` and not added; any other `warning`. */
  kind: z.enum(['warning', 'left-out', 'doubtful', 'offered']),
  title: z.string(),
  message: z.string(),
  amount: pesos.nullable(),
  evidenceCount: count,
});

const missingRecord = z.object({
  input: z.enum(['sales', 'sales-summary', 'purchases', 'f29', 'utm', 'other']),
  period,
  /** Which file to get, and why. */
  message: z.string(),
});

const difference = z.object({
  code: z.string(),
  label: z.string(),
  unit: box.shape.unit,
  /** Null where the draft does not know it: its effect is then against 0, and enters no total. */
  drafted: z.number().nullable(),
  /** Null where the other form does not state it. */
  stated: z.number().nullable(),
  total: z.boolean(),
  /** What this difference alone leaves unpaid; below 0, what it pays in excess. */
  unpaid: pesos,
  /** The credit that it alone carries forward in excess; below 0, the credit that it loses. */
  carriedInExcess: pesos,
});

/** Another F29 of the same month against the draft. */
export const draftComparison = z.object({
  /** No amount or rate differs by more than rounding. Null where none does, but the draft is incomplete. */
  matches: z.boolean().nullable(),
  differences: z.array(difference),
  /** What it does not state, and was taken from the draft. */
  assumed: z.array(box.pick({ code: true, label: true, unit: true }).extend({ value: z.number() })),
  /** Its code 91. */
  toPay: pesos,
  unpaid: pesos,
  carriedInExcess: pesos,
  /** The unpaid tax with its surcharges, were it corrected on `on`. */
  cost: z.object({ on: calendarDate, voluntary: charges, audit: charges }).nullable(),
});

const filedReturn = draftComparison.extend({
  folio: z.string().nullable(),
  filedOn: calendarDate.nullable(),
  codes,
  /** Why its figures may be misread. */
  doubt: z.string().nullable(),
  /** Documents of the month that reached the SII after it was filed. */
  laterDocuments: count,
  /** The last draft made before the return was in hand or, failing that, the first made after. */
  earlier: z
    .object({ at: instant, beforeFiling: z.boolean(), matches: z.boolean(), registersChanged: z.boolean() })
    .nullable(),
});

export const draftRecord = z.object({ matched: count, months: count });

/** What the draft of any form has. */
export const formDraft = z.object({
  rut,
  asOf: calendarDate,
  dueOn: calendarDate,
  /** An absent code is 0, unless it is unknown. */
  codes,
  unknown: z.array(z.string()),
  complete: z.boolean(),
  /** The whole form, in its own order. */
  sections: z.array(z.object({ title: z.string(), lines: z.array(draftLine) })),
  missing: z.array(missingRecord),
  remarks: z.array(remark),
});

/** A month's F29, and the output of `sereno draft --json`. */
export const draft = formDraft.extend({
  period,
  /** Code 91, without what is unknown. */
  toPay: pesos,
  /** Code 77. */
  carriedForward: pesos,
  /** Of the last twelve filed months that have their registers, in how many it would have matched. */
  record: draftRecord,
  /** "Sin movimiento": whether it can be said, and who said it. */
  idle: z.object({ possible: z.boolean(), said: typedValue.pick({ by: true, at: true }).nullable() }),
  /** The same for as long as the month's registers add up to the same. */
  registers: z.string(),
  filed: filedReturn.nullable(),
  /** The SII's own propuesta, with its PPM rate. No codes means that the SII had none. */
  proposal: z.object({ codes, at: instant }).nullable(),
});

/** Null withdraws a typed value; codes that are not named stay as they are. */
export const typeRequest = z.object({
  set: z.record(z.string().max(40), z.union([z.number(), z.string().max(40), z.null()], 'Escribe un número.')),
  /** The typed values that were on screen, null for none. If another has been typed since, the reply is a 409. */
  seen: z.record(z.string().max(40), z.number().nullable()).optional(),
  /** The values only confirm the computed ones. */
  confirms: z.boolean().optional(),
});

export const idleRequest = z.object({
  period,
  riskSubjectIds: z.array(id).min(1).max(5000),
  idle: z.boolean().default(true),
});

/** How many were changed, and the names of those that have documents in that month. */
export const idleReply = z.object({ changed: count, withDocuments: z.array(z.string()) });

const screenBox = z.object({ text: z.string().max(SCREEN_LIMITS.length), isField: z.boolean() });

/** Nothing of it is stored. */
export const reviewRequest = z.union([
  z.object({ text: z.string().max(100_000, 'El texto es demasiado largo para ser un F29.') }),
  /** A form as it stands on screen. It is compared only if its own totals add up. */
  z.object({ screen: z.array(z.array(screenBox).max(SCREEN_LIMITS.boxes)).max(SCREEN_LIMITS.boxes) }),
]);

export const draftReview = draftComparison.extend({ codes, problems: z.array(z.string()) });

export type TypedValue = z.infer<typeof typedValue>;
export type DraftRecord = z.infer<typeof draftRecord>;
export type DraftBox = z.infer<typeof box>;
export type DraftLine = z.infer<typeof draftLine>;
export type DraftRemark = z.infer<typeof remark>;
export type MissingRecord = z.infer<typeof missingRecord>;
export type DraftDifference = z.infer<typeof difference>;
export type DraftComparison = z.infer<typeof draftComparison>;
export type FormDraft = z.infer<typeof formDraft>;
export type Draft = z.infer<typeof draft>;
export type DraftReview = z.infer<typeof draftReview>;
export type TypeRequest = z.infer<typeof typeRequest>;

/** What is kept of the last draft of a month, so that a list of clients needs no engine. */
export interface DraftSummary
  extends Pick<
    Draft,
    'dueOn' | 'codes' | 'unknown' | 'complete' | 'toPay' | 'carriedForward' | 'missing' | 'registers'
  > {
  /** Absent until a draft of an earlier release is made again. */
  record?: DraftRecord;
  filed: Pick<NonNullable<Draft['filed']>, 'codes' | 'toPay' | 'unpaid' | 'carriedInExcess' | 'doubt'> | null;
}
