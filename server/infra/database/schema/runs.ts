import { type SQL, type SQLWrapper, sql } from 'drizzle-orm';
import {
  boolean,
  date,
  doublePrecision,
  index,
  integer,
  jsonb,
  pgTable,
  primaryKey,
  smallint,
  text,
  uniqueIndex,
  uuid,
} from 'drizzle-orm/pg-core';
import type { MonthlyVat, SourceReport } from '../../../../lib/contracts/assessment.ts';
import type { Pipeline, Progress } from '../../../../lib/contracts/pipeline.ts';
import type { PipelineStatus } from '../../../../lib/domain/pipeline-status.ts';
import type { RiskLevel } from '../../../../lib/domain/risk-level.ts';
import { bytes, createdAt, instant, pesos, primaryId, sequence } from './columns.ts';
import { users, workspaceId } from './identity.ts';
import { notices } from './notices.ts';
import { riskSubjectId } from './portfolio.ts';

/** How a run's open determined and contingent findings differ from those of the assessment before it. */
export interface RunChange {
  /** Null for a subject's first assessment. */
  previous: { level: RiskLevel; exposure: number | null; periodsReconciled: number } | null;
  new: number;
  changed: number;
  resolved: number;
  explained: number;
  prescribed: number;
  /** Open again with the same facts. */
  reopened: number;
  newSignals: number;
  /** The determined tax differs. Surcharges are left out, because they grow by themselves. */
  taxChanged: boolean;
  /** An online source failed that had not in the run before. */
  sourceBroke: boolean;
}

/** A finding without its words, to compare runs without opening their assessments. */
export interface FindingMark {
  id: string;
  key: string;
  /** `settled` is explained or prescribed. */
  state: 'open' | 'signal' | 'settled';
}

const userId = () => uuid().references(() => users.id, { onDelete: 'cascade' });

export const pipelines = pgTable(
  'pipelines',
  {
    id: primaryId(),
    sequence: sequence(),
    workspaceId: workspaceId(),
    riskSubjectId: riskSubjectId(),
    sample: boolean().notNull().default(false),
    status: smallint().$type<PipelineStatus>().notNull(),
    revision: integer().notNull().default(1),
    revisedAt: createdAt(),
    progress: jsonb().$type<Progress>(),
    asOf: date().notNull(),
    /** Kept in the history, and in no standing, total, trend or notification. */
    whatIf: boolean().notNull().default(false),
    /** It fetches nothing: a what-if, or the automatic run that follows a change. */
    storedOnly: boolean().notNull().default(false),
    /** Its standing's `inputsRevision` when the engine read its inputs. */
    inputsRevision: integer().notNull().default(0),
    trigger: text().$type<Pipeline['trigger']>().notNull(),
    /** The batch that created it. */
    batchId: uuid(),
    /** Nobody waits for this one run, so it yields to those that somebody does. */
    background: boolean().notNull().default(false),
    /** What the online sources answered, kept so that a repeated job does not ask again. */
    sources: jsonb().$type<SourceReport[]>().notNull().default([]),
    errorDetails: text(),
    /** Null beside a level only until `upgradeSummaries` has read the assessment. */
    rulesVersion: text(),
    level: text().$type<RiskLevel>(),
    score: doublePrecision(),
    /** Null where unknown: see `knownExposure`. */
    exposure: pesos(),
    contingentExposure: pesos(),
    periodsReconciled: integer(),
    periodsInRange: integer(),
    change: jsonb().$type<RunChange>(),
    /** It failed, or its result differs from the one before. */
    newsworthy: boolean().notNull().default(false),
    createdById: uuid().references(() => users.id, { onDelete: 'set null' }),
    createdBy: text().notNull(),
    createdAt: createdAt(),
    finishedAt: instant(),
  },
  (table) => [
    uniqueIndex('pipelines_one_under_way')
      .on(table.riskSubjectId)
      .where(sql`${table.status} < 5 and not ${table.whatIf}`),
    index().on(table.workspaceId, table.sequence),
    index().on(table.riskSubjectId, table.sequence),
    index().on(table.workspaceId, table.createdAt),
    index('pipelines_news').on(table.workspaceId, table.sample, table.finishedAt).where(sql`${table.newsworthy}`),
  ],
);

const pipelineId = () =>
  uuid()
    .notNull()
    .references(() => pipelines.id, { onDelete: 'cascade' });

/** Written once, when its run ends, unless that run only repeats an earlier one. */
export const assessments = pgTable('assessments', {
  pipelineId: pipelineId().primaryKey(),
  /** The version of the encoding of `body` and of its evidence. */
  format: smallint().notNull(),
  body: bytes().notNull(),
  findings: jsonb().$type<FindingMark[]>().notNull(),
  determinedTax: pesos().notNull(),
  months: jsonb().$type<MonthlyVat[]>().notNull(),
  /** Stands for its findings, months and evidence. Null in those of the first release. */
  substance: text(),
});

/** A run that found the same as an earlier one. It shares that one's row and evidence, and keeps only what differs. */
export const repeatedAssessments = pgTable(
  'repeated_assessments',
  {
    pipelineId: pipelineId().primaryKey(),
    baseId: uuid()
      .notNull()
      .references(() => assessments.pipelineId, { onDelete: 'cascade' }),
    patch: bytes().notNull(),
  },
  (table) => [index().on(table.baseId)],
);

/** The key in `assessments` and `evidenceChunks` of a run's result. */
export const storedUnder = (run: string | SQLWrapper): SQL =>
  sql`coalesce((select base_id from ${repeatedAssessments} repeats where repeats.pipeline_id = ${run}), ${run})`;

/** The evidence of findings that have more than an assessment shows, in chunks of a fixed size. */
export const evidenceChunks = pgTable(
  'evidence_chunks',
  {
    pipelineId: pipelineId(),
    findingId: text().notNull(),
    position: integer().notNull(),
    body: bytes().notNull(),
  },
  (table) => [primaryKey({ columns: [table.pipelineId, table.findingId, table.position] })],
);

/** Who is told when a run ends: each user who asked for it, other than through a batch. */
export const pipelineWatchers = pgTable(
  'pipeline_watchers',
  { pipelineId: pipelineId(), userId: userId().notNull() },
  (table) => [primaryKey({ columns: [table.pipelineId, table.userId] })],
);

export const batches = pgTable(
  'batches',
  {
    id: primaryId(),
    workspaceId: workspaceId(),
    trigger: text().$type<Pipeline['trigger']>().notNull(),
    createdById: uuid().references(() => users.id, { onDelete: 'set null' }),
    createdAt: createdAt(),
    finishedAt: instant(),
  },
  (table) => [index('batches_open').on(table.workspaceId).where(sql`${table.finishedAt} is null`)],
);

/** A batch also waits for the runs that were already under way when it started. */
export const batchMembers = pgTable(
  'batch_members',
  {
    batchId: uuid()
      .notNull()
      .references(() => batches.id, { onDelete: 'cascade' }),
    pipelineId: pipelineId(),
  },
  (table) => [primaryKey({ columns: [table.pipelineId, table.batchId] }), index().on(table.batchId)],
);

/** Waits here until a client acknowledges it. The user's setting at that time picks its message. */
export const notifications = pgTable(
  'notifications',
  {
    id: primaryId(),
    sequence: sequence(),
    userId: userId().notNull(),
    /** Deleting a taxpayer takes the notifications that name it. */
    pipelineId: uuid().references(() => pipelines.id, { onDelete: 'cascade' }),
    noticeId: uuid().references(() => notices.id, { onDelete: 'cascade' }),
    /** The taxpayers that a summary counts or names. */
    subjectIds: uuid().array(),
    title: text().notNull(),
    message: text().notNull(),
    messageWithoutAmounts: text().notNull(),
    path: text().notNull(),
    createdAt: createdAt(),
  },
  (table) => [index().on(table.userId, table.sequence), index().on(table.pipelineId), index().on(table.noticeId)],
);

/** The last transaction that changed a workspace's taxpayers, set by the trigger `mark_portfolio`. */
export const portfolioMarks = pgTable('portfolio_marks', { workspaceId: uuid().primaryKey(), mark: text().notNull() });
