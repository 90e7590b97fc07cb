import {
  boolean,
  date,
  doublePrecision,
  index,
  integer,
  jsonb,
  pgTable,
  smallint,
  text,
  uuid,
} from 'drizzle-orm/pg-core';
import type { Payment } from '../../../../lib/contracts/assessment.ts';
import type { ExposureByTax } from '../../../../lib/contracts/standing.ts';
import type { CalendarDate } from '../../../../lib/domain/calendar-date.ts';
import type { ChangedInput } from '../../../../lib/domain/outdated.ts';
import type { Period } from '../../../../lib/domain/period.ts';
import type { PipelineStatus } from '../../../../lib/domain/pipeline-status.ts';
import type { RiskLevel } from '../../../../lib/domain/risk-level.ts';
import { instant, pesos } from './columns.ts';
import { riskSubjectId } from './portfolio.ts';

/** Where each client stands: what lists and totals read. Only `features/clients/standings` writes it. */
export const standings = pgTable(
  'standings',
  {
    riskSubjectId: riskSubjectId().primaryKey(),
    // Copies, so that a list is filtered and ordered with no join.
    workspaceId: uuid().notNull(),
    sample: boolean().notNull(),
    nameKey: text().notNull(),
    rut: text().notNull(),

    // Its latest run. A what-if never counts.
    latestPipelineId: uuid(),
    status: smallint().$type<PipelineStatus>(),
    /** What a source that failed in that run said. */
    sourceFailure: text(),

    // Its latest assessment.
    assessedPipelineId: uuid(),
    assessedAt: instant(),
    asOf: date(),
    rulesVersion: text(),
    level: text().$type<RiskLevel>().notNull().default('unknown'),
    score: doublePrecision(),
    exposure: pesos(),
    contingentExposure: pesos(),
    exposureByTax: jsonb().$type<ExposureByTax>().notNull().default({}),
    /** The last day on which all the debts that it counts can be charged. */
    prescribesOn: date(),
    provisional: boolean().notNull().default(false),
    findingCount: integer().notNull().default(0),
    newFindingCount: integer().notNull().default(0),
    periodsReconciled: integer().notNull().default(0),
    periodsInRange: integer().notNull().default(0),
    /** Postponed IVA not known to be paid. */
    payments: jsonb().$type<Payment[]>().notNull().default([]),
    /** Months with no return that show IVA to pay, or only débito, or whose absence is explained or prescribed. */
    absences: jsonb().$type<Record<Period, 'owing' | 'selling' | 'required' | 'excused'>>().notNull().default({}),

    /** Grows with each change to what an assessment is computed from. */
    inputsRevision: integer().notNull().default(0),
    /** The revision at which each input last changed. */
    changedInputs: jsonb().$type<Partial<Record<ChangedInput, number>>>().notNull().default({}),
    /** The revision that the latest assessment read. */
    assessedRevision: integer().notNull().default(0),

    // Its records.
    dataUpdatedAt: instant(),
    lastPeriodCovered: text(),
    lastFiledPeriod: text(),
    /** Months with no return, each with the last day on which a source said so. */
    unfiled: jsonb().$type<Record<Period, CalendarDate>>().notNull().default({}),

    // Worked out from `unfiled`, `absences` and the profile.
    lastOverduePeriod: text(),
    overdueCount: integer().notNull().default(0),
    awaitedPeriod: text(),
    awaitedDueOn: date(),
    awaitedLastDay: date(),
  },
  (table) =>
    Object.entries({ exposure: table.exposure, score: table.score, data_date: table.dataUpdatedAt }).map(
      ([name, column]) =>
        index(`standings_by_${name}`).on(
          table.workspaceId,
          column.desc().nullsLast(),
          table.nameKey,
          table.rut,
          table.riskSubjectId,
        ),
    ),
);

export type Standing = typeof standings.$inferSelect;
