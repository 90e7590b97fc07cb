import { z } from 'zod';
import { AREAS } from '../domain/finding-labels.ts';
import { CHANGED_INPUTS } from '../domain/outdated.ts';
import { RISK_LEVELS } from '../domain/risk-level.ts';
import { TAXES } from '../domain/taxes.ts';
import { corrections } from './corrections.ts';
import { expositionArea, finding } from './finding.ts';
import { obligationStatus } from './obligations.ts';
import { parameterTable } from './parameters.ts';
import { returnsSummary } from './returns-summary.ts';
import { calendarDate, charges, count, instant, period, pesos, problem, rut, taxPeriod } from './scalars.ts';

export const f29State = z.enum(['filed', 'missing', 'unknown', 'not-required']);

export const debt = z.object({
  tax: z.enum(TAXES),
  period: taxPeriod,
  dueOn: calendarDate,
  class: z.enum(['determined', 'contingent']),
  /** A prescribed debt keeps its tax, runs no surcharge, and is in no total. */
  prescribed: z.boolean(),
  /** The last day on which the SII can still charge it. */
  prescribesOn: calendarDate,
  charges,
});

/** IVA postponed in code 755. No later return shows that it was paid. */
export const payment = z.object({
  period,
  amount: pesos,
  dueOn: calendarDate,
  state: z.enum(['not-due', 'unconfirmed', 'paid']),
  /** The giro that bills it, as last seen. If it was seen `overdue` with a balance, it is among the debts. */
  giro: z.object({ folio: z.number(), balance: pesos, seenOn: calendarDate, overdue: z.boolean() }).optional(),
});

/** Pesos that returns declare in one code, and that no record in hand backs. */
export const uncheckedAmount = z.object({
  /** `F29` or `F22`, whose codes overlap. */
  form: z.string(),
  code: z.string(),
  label: z.string(),
  amount: pesos,
  periods: z.array(taxPeriod),
});

/** Something that the records in hand cannot show. While there is one, no text may say that they back the returns. */
export const blindSpot = z.object({
  topic: z.enum(['withholdings', 'credits', 'receipts', 'payments', 'income']),
  /** A noun phrase in lower case, to follow "No se revisó:". */
  text: z.string(),
});

export const periodCoverage = z.object({
  period,
  /** The whole book is in hand. */
  sales: z.boolean(),
  purchases: z.boolean(),
  fees: z.boolean(),
  payroll: z.boolean(),
  f29: f29State,
  /** The registers were compared with the return, or with its absence. */
  reconciled: z.boolean(),
  /** Why a book in hand counts as partial, or a return is in doubt. */
  notes: z.array(z.string()),
});

export const sourceReport = z.object({
  /** `uploads`, `registry`, `sii-public`, `sii-profile`, `sii-rcv`, `sii-f29` or `sii-session`. */
  source: z.string(),
  outcome: z.enum(['ok', 'empty', 'failed', 'skipped']),
  at: instant,
  message: z.string(),
});

/** What stopped the registers matters most; after it, what was asked last. */
export function mainFailure(sources: readonly SourceReport[]): string | null {
  const failed = sources.filter(({ outcome }) => outcome === 'failed');
  return (failed.find(({ source }) => source === 'sii-rcv') ?? failed.at(-1))?.message ?? null;
}

export const exposure = z.object({
  /** Every tax. `audit` is `determined` as it would stand if found in an audit. */
  overall: z.object({ determined: charges, contingent: charges, audit: charges }),
  /** The taxes that have a debt, adding up to `overall`. */
  byTax: z.array(z.object({ tax: z.enum(TAXES), determined: charges, contingent: charges })),
  overstatedCarryForward: pesos,
  provisional: z.boolean(),
  /** The parameter tables that ran out. */
  provisionalTables: z.array(parameterTable),
  /** Where the interest rate ran out: about how far each point of the real rate would move each total. */
  perInterestPoint: z.object({ determined: pesos, contingent: pesos }).optional(),
});

/** Register against F29 for one month. Null is unknown. */
export const monthlyVat = z.object({
  period,
  registeredDebit: pesos.nullable(),
  declaredDebit: pesos.nullable(),
  registeredCredit: pesos.nullable(),
  declaredCredit: pesos.nullable(),
  netSales: pesos.nullable(),
});

/** One month of a replay: `net = debit − credit − carriedIn`, and `tax = net − declaredTax`. */
export const replayMonth = z.object({
  period,
  f29: f29State,
  deadline: calendarDate,
  /** Null where the month could not be replayed; `note` says why. */
  figures: z
    .object({
      /** With `debitGap` added. */
      debit: pesos,
      debitGap: pesos,
      /** The month's own, less `creditExcess`. */
      credit: pesos,
      creditExcess: pesos,
      carriedIn: pesos,
      net: pesos,
      /** Codes 89 and 755. */
      declaredTax: pesos,
      carriedOut: pesos,
      /** Code 77. */
      declaredCarriedOut: pesos.nullable(),
      charges,
    })
    .nullable(),
  prescribed: z.boolean(),
  note: z.string().nullable(),
});

/** A file or source that would let checks run. */
export const missingInput = z.object({
  input: z.string(),
  /** What to get, in Spanish. */
  title: z.string(),
  periods: z.array(taxPeriod),
  /** Ids of the rules that it would let run. */
  rules: z.array(z.string()),
});

/** How one rule ended: the periods of each outcome. A rule over many months lists those that it looked at. */
export const check = z.object({
  rule: z.string(),
  title: z.string(),
  area: z.enum(AREAS),
  outcome: expositionArea.shape.outcome,
  clear: z.array(taxPeriod),
  flagged: z.array(taxPeriod),
  notApplicable: z.array(taxPeriod),
  missingData: z.array(taxPeriod),
});

export const supplierShare = z.object({
  rut,
  name: z.string(),
  documents: count,
  net: pesos,
  vat: pesos,
  share: z.number(),
});

export const assessmentInput = z.object({
  id: z.string(),
  name: z.string(),
  channel: z.enum(['file', 'sii', 'browser']),
  obtainedOn: calendarDate.nullable(),
});

const score = z.number().nullable();

export const assessment = z.object({
  rut,
  asOf: calendarDate,
  rulesVersion: z.string(),
  score,
  level: z.enum(RISK_LEVELS),
  documents: count,
  /** Every period in range, oldest first. */
  coverage: z.array(periodCoverage),
  sources: z.array(sourceReport),
  exposure,
  /** Oldest first. */
  debts: z.array(debt),
  payments: z.array(payment),
  corrections: corrections,
  unchecked: z.array(uncheckedAmount),
  blindSpots: z.array(blindSpot),
  /** The line of notices holds only the SII's annotations: `obligationLines` adds the notices. */
  obligations: z.array(obligationStatus),
  /** Null with no return in hand. */
  returns: returnsSummary.nullable(),
  /** Most pressing first. */
  findings: z.array(finding),
  /** The result as if no finding had been explained; null when none is. */
  unreviewed: z.object({ score, level: z.enum(RISK_LEVELS), exposure }).nullable(),
  areas: z.array(expositionArea.omit({ findings: true }).extend({ findingCount: count })),
  checks: z.array(check),
  missing: z.array(missingInput),
  months: z.array(monthlyVat),
  /** `contingent` is the second replay, whole: the contingent exposure is its result less the first's. */
  replay: z.object({ determined: z.array(replayMonth), contingent: z.array(replayMonth) }),
  mainSuppliers: z.array(supplierShare),
  inputs: z.array(assessmentInput),
  /** What the reader must know about the figures, such as a broken replay. */
  caveats: z.array(z.string()),
  /** Unreadable rows; only the command line gives them here. */
  problems: z.array(problem.extend({ file: z.string() })).optional(),
});

const findingBrief = finding.pick({ id: true, rule: true, title: true, class: true, period: true, amount: true });

/** What differs between two assessments of one taxpayer. */
export const assessmentChanges = z.object({
  new: z.array(findingBrief),
  resolved: z.array(findingBrief),
  changed: z.array(findingBrief.extend({ previousAmount: pesos })),
  explained: z.array(findingBrief),
  /** Their explanation was withdrawn. */
  withdrawn: z.array(findingBrief),
  /** Their explanation lapsed, because their facts changed. They are also in `changed`. */
  lapsed: z.array(findingBrief),
  prescribed: z.array(findingBrief),
  /** Gone with the data that showed them. */
  uncheckable: z.array(findingBrief),
  /** Gone with the same data: under the other version of the rules, or at the other cut-off. */
  goneByRules: z.array(findingBrief),
  goneByDate: z.array(findingBrief),
  /** Prescribed in the earlier assessment, and not yet at the later one's cut-off. */
  unprescribed: z.array(findingBrief),
  /** Months compared in only the earlier one, and in only the later. */
  periodsLost: z.array(period),
  periodsGained: z.array(period),
  /** Null where both have the same. */
  rulesVersion: z.object({ from: z.string(), to: z.string() }).nullable(),
  asOf: z.object({ from: calendarDate, to: calendarDate }).nullable(),
  /** What is known to have changed between the two runs. */
  inputs: z.array(z.enum(CHANGED_INPUTS)),
  /** Later less earlier; null where either side is unknown. */
  determinedChange: pesos.nullable(),
  contingentChange: pesos.nullable(),
  scoreChange: z.number().nullable(),
});

export type F29State = z.infer<typeof f29State>;
export type Charges = z.infer<typeof charges>;
export type Debt = z.infer<typeof debt>;
export type Payment = z.infer<typeof payment>;
export type UncheckedAmount = z.infer<typeof uncheckedAmount>;
export type BlindSpot = z.infer<typeof blindSpot>;
export type PeriodCoverage = z.infer<typeof periodCoverage>;
export type SourceReport = z.infer<typeof sourceReport>;
export type Exposure = z.infer<typeof exposure>;
export type MonthlyVat = z.infer<typeof monthlyVat>;
export type ReplayMonth = z.infer<typeof replayMonth>;
export type MissingInput = z.infer<typeof missingInput>;
export type Check = z.infer<typeof check>;
export type SupplierShare = z.infer<typeof supplierShare>;
export type Assessment = z.infer<typeof assessment>;
export type AssessmentChanges = z.infer<typeof assessmentChanges>;
