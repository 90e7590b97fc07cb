import { z } from 'zod';
import { PipelineStatus } from '../domain/pipeline-status.ts';
import { RISK_LEVELS } from '../domain/risk-level.ts';
import { assessment, assessmentChanges } from './assessment.ts';
import { calendarDate, count, id, instant, pageNumber, pageSize, pesos, rut, singleLine } from './scalars.ts';
import { outdatedReasons } from './standing.ts';

export const pipelineStatus = z.enum(PipelineStatus);

/** Within a stage: `Compras 2026-03, 14 de 36`. */
export const progress = z.object({ label: z.string(), done: count, total: count });

export const pipeline = z.object({
  _id: id,
  riskSubjectId: id,
  riskSubjectName: z.string(),
  rut,
  sample: z.boolean(),
  status: pipelineStatus,
  /** Grows with each change: of two versions of a pipeline, the higher wins. */
  revision: count,
  progress: progress.nullable(),
  asOf: calendarDate,
  trigger: z.enum(['user', 'schedule']),
  /** Kept in the history, and in no list, total, trend or notification. It fetches nothing. */
  whatIf: z.boolean(),
  /** It followed a change made on a screen, and fetched nothing. */
  automatic: z.boolean(),
  batchId: id.nullable(),
  createdBy: z.string(),
  createdAt: instant,
  finishedAt: instant.nullable(),
  /** Set with `riskAssessment`, and present where a list leaves that out. Exposure is null where it is unknown. */
  result: z
    .object({
      score: z.number().nullable(),
      level: z.enum(RISK_LEVELS),
      exposure: pesos.nullable(),
      periodsReconciled: count,
      periodsInRange: count,
    })
    .nullable(),
  /** Why it may lack data although it ended well, such as a refused login or months not yet read. */
  sourceFailure: z.string().nullable(),
  riskAssessment: assessment.optional(),
  /** What went wrong and what to do, in Spanish. */
  errorDetails: z.string().optional(),
});

export const startPipelineRequest = z.object({
  riskSubjectId: id,
  /** Today in Santiago by default. */
  asOf: calendarDate.regex(/^20/, 'La fecha de corte debe estar entre los años 2000 y 2099.').optional(),
  whatIf: z.boolean().default(false),
});

/** Evaluates again, from stored data, those whose standing is outdated. Without ids, all of them. */
export const refreshRequest = z.object({ riskSubjectIds: z.array(id).min(1).max(10_000).optional() });
export const refreshReply = z.object({ started: count });

/** What has changed since the run, and whether a later one is the client's standing. */
export const runCurrency = z.object({ outdated: outdatedReasons, superseded: z.boolean() });

/** By the client's name or RUT, and by the day in Santiago on which it was made, both ends included. */
export const historyFilters = {
  searchString: singleLine(200).optional(),
  startDate: calendarDate.optional(),
  endDate: calendarDate.optional(),
};

export const pipelineListQuery = z.object({
  page: pageNumber,
  limit: pageSize(5),
  /** Leaves `riskAssessment` out. */
  brief: z.stringbool().default(false),
  /** Only those under way. */
  running: z.stringbool().default(false),
  /** Only what-ifs, or only real runs. */
  whatIf: z.stringbool().optional(),
  ...historyFilters,
});

export const pipelineList = z.object({ data: z.array(pipeline), total: count, page: count, limit: count });

/** Without ids, the whole portfolio. */
export const startBatchRequest = z.object({ riskSubjectIds: z.array(id).min(1).max(10_000).optional() });
export const batch = z.object({
  id,
  total: count,
  finished: count,
  /** Evaluated on their latest months, and not finished until the older ones are read. */
  latestOnly: count,
  failed: count,
  /** Finished with a result, though a source failed. */
  incomplete: count,
  /** How long the SII's pace makes what is left take; null where nothing is fetched. */
  estimatedSeconds: count.nullable(),
  finishesAt: instant.nullable(),
});

/** Against `against`, or else the subject's previous assessment. */
export const changesQuery = z.object({ against: id.optional() });
export const pipelineChanges = z.object({
  against: z.object({ pipelineId: id, createdAt: instant, asOf: calendarDate }).nullable(),
  changes: assessmentChanges.nullable(),
});

export type Progress = z.infer<typeof progress>;
export type Pipeline = z.infer<typeof pipeline>;
export type PipelineList = z.infer<typeof pipelineList>;
export type PipelineListQuery = z.infer<typeof pipelineListQuery>;
export type RunCurrency = z.infer<typeof runCurrency>;
export type HistoryFilters = Pick<PipelineListQuery, keyof typeof historyFilters>;
export type Batch = z.infer<typeof batch>;
export type PipelineChanges = z.infer<typeof pipelineChanges>;

export const exportFormat = z.enum(['xlsx', 'pdf']);

export const portfolioExportRequest = z.object({
  format: exportFormat,
  riskSubjectIds: z.array(id).min(1).max(10_000).optional(),
});

export type PortfolioExportRequest = z.infer<typeof portfolioExportRequest>;
