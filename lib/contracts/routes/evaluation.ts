import { accuracy } from '../accuracy.ts';
import { clientMessage } from '../closing.ts';
import { correctionPlan, planQuery } from '../correction-plan.ts';
import { draft, draftReview, idleReply, idleRequest, reviewRequest, typeRequest } from '../draft.ts';
import * as finding from '../finding.ts';
import { findingKey, followUpChange, followUpList, ownFollowUps } from '../follow-up.ts';
import * as run from '../pipeline.ts';
import { portfolioExportRequest } from '../pipeline.ts';
import { queryDetails, queryDetailsQuery } from '../query.ts';
import { abridgedQuery } from '../scalars.ts';
import { estimate, yearList, yearSheet } from '../year.ts';
import type { RouteTable } from './route.ts';

const starting = { access: 'key', changes: ['runs'] } as const;
const ofRuns = { access: 'key', reads: ['runs'] } as const;
const listing = { ...ofRuns, query: run.pipelineListQuery, reply: run.pipelineList, asStored: true } as const;
const fixed = { access: 'key', reads: [] } as const;
const evidence = { query: finding.evidenceQuery, reply: finding.evidencePage };
const explaining = { access: 'key', changes: ['follow-ups', 'standings'], reply: finding.explanationList } as const;
const ofDrafts = { access: 'key', reads: ['drafts'] } as const;
const file = { ...fixed, reply: 'file' } as const;

export const evaluationRoutes = {
  startRun: {
    ...starting,
    at: 'POST /api/pipelines',
    summary: 'Start a run, or return the one under way',
    body: run.startPipelineRequest,
    reply: run.pipeline,
  },
  startBatch: {
    ...starting,
    at: 'POST /api/pipelines/batch',
    summary: 'Start a run for many taxpayers: without ids, for all',
    body: run.startBatchRequest,
    reply: run.batch,
  },
  refreshOutdated: {
    ...starting,
    at: 'POST /api/pipelines/refresh',
    summary: 'Evaluate outdated taxpayers again, from stored data',
    body: run.refreshRequest,
    reply: run.refreshReply,
  },
  getBatch: { ...ofRuns, at: 'GET /api/pipelines/batch/:id', summary: "Get a batch's progress", reply: run.batch },
  listRuns: { ...listing, at: 'GET /api/pipelines', summary: 'List runs, newest first' },
  listSubjectRuns: {
    ...listing,
    at: 'GET /api/risk-subjects/:id/pipelines',
    summary: "List a taxpayer's runs, newest first",
  },
  getRun: {
    ...ofRuns,
    at: 'GET /api/pipelines/:id',
    summary: 'Get a run',
    query: abridgedQuery,
    reply: run.pipeline,
    asStored: true,
  },
  getRunCurrency: {
    at: 'GET /api/pipelines/:id/currency',
    summary: 'Say whether a run still holds',
    access: 'key',
    reads: ['runs', 'standings'],
    reply: run.runCurrency,
  },
  getRunChanges: {
    ...ofRuns,
    at: 'GET /api/pipelines/:id/changes',
    summary: 'Compare a run with an earlier one',
    query: run.changesQuery,
    reply: run.pipelineChanges,
  },

  listFindings: {
    ...fixed,
    at: 'GET /api/pipelines/:id/findings',
    summary: "Page through a run's findings",
    query: finding.findingsQuery,
    reply: finding.findingsPage,
  },
  lookUpFindings: {
    ...fixed,
    at: 'POST /api/pipelines/:id/findings',
    summary: "Look up some of a run's findings, without evidence",
    body: finding.findingsRequest,
    reply: finding.findingsPage,
  },
  listEvidence: {
    ...fixed,
    at: 'GET /api/pipelines/:id/findings/:findingId/evidence',
    summary: "Page through a finding's evidence",
    ...evidence,
  },
  listRules: { ...fixed, at: 'GET /api/query/risks', summary: 'List the rules', reply: finding.ruleCatalogue },
  getFileDetails: {
    at: 'GET /api/query/details',
    summary: "Get the exposition areas over a file's periods",
    access: 'key',
    reads: ['standings'],
    query: queryDetailsQuery.extend(abridgedQuery.shape),
    reply: queryDetails,
  },

  listExplanations: {
    at: 'GET /api/risk-subjects/:id/explanations',
    summary: "List a taxpayer's explained findings, with those that lapsed",
    access: 'key',
    reads: ['follow-ups'],
    reply: finding.explanationList,
  },
  explain: {
    ...explaining,
    at: 'PUT /api/risk-subjects/:id/explanations/:findingId',
    summary: 'Mark a finding as explained',
    body: finding.explainRequest,
  },
  withdrawExplanation: {
    ...explaining,
    at: 'DELETE /api/risk-subjects/:id/explanations/:findingId',
    summary: 'Withdraw an explanation',
    query: finding.withdrawQuery,
  },
  listOwnFollowUps: {
    at: 'GET /api/follow-ups',
    summary: "List the member's own open follow-ups, on anybody's clients",
    access: 'key',
    reads: ['follow-ups', 'runs', 'subjects'],
    reply: ownFollowUps,
  },
  listFollowUps: {
    at: 'GET /api/risk-subjects/:id/follow-ups',
    summary: "List a taxpayer's follow-ups",
    access: 'key',
    reads: ['follow-ups', 'runs'],
    reply: followUpList,
  },
  changeFollowUp: {
    at: 'PATCH /api/risk-subjects/:id/follow-ups',
    summary: "Change a finding's follow-up, or add a note",
    access: 'key',
    changes: ['follow-ups'],
    body: followUpChange,
    reply: followUpList,
  },
  getFindingMessage: {
    at: 'GET /api/risk-subjects/:id/follow-ups/message',
    summary: 'Word a finding for the client',
    access: 'key',
    reads: ['follow-ups', 'runs', 'subjects', 'settings'],
    query: findingKey,
    reply: clientMessage,
  },

  getDraft: {
    ...ofDrafts,
    at: 'GET /api/risk-subjects/:id/drafts/:period',
    summary: "Draft a month's F29",
    reply: draft,
  },
  typeIntoDraft: {
    at: 'PUT /api/risk-subjects/:id/drafts/:period',
    summary: 'Type values into a draft',
    access: 'key',
    changes: ['drafts'],
    body: typeRequest,
    reply: draft,
  },
  markIdle: {
    at: 'POST /api/drafts/idle',
    summary: 'Say that some clients had no activity in a month, or take that back',
    access: 'key',
    changes: ['drafts'],
    body: idleRequest,
    reply: idleReply,
  },
  getAccuracy: {
    ...fixed,
    at: 'GET /api/accuracy',
    summary: "Measure the drafts and the rules on the firm's own data. It holds no RUT, name or amount",
    reply: accuracy,
  },
  listDraftEvidence: {
    ...ofDrafts,
    at: 'GET /api/risk-subjects/:id/drafts/:period/evidence/:key',
    summary: "Page through the documents of a draft's line, by its code, or of a remark, by its key",
    ...evidence,
  },
  reviewDraft: {
    ...ofDrafts,
    at: 'POST /api/risk-subjects/:id/drafts/:period/review',
    summary: 'Compare the codes about to be filed, as `text` or a multipart `file`, with the draft',
    form: true,
    body: reviewRequest.nullish(),
    reply: draftReview,
  },
  getCorrectionPlan: {
    at: 'GET /api/risk-subjects/:id/correction-plan',
    summary: 'Plan the returns that leave nothing determined, and price them on a payment date',
    access: 'key',
    reads: ['standings', 'drafts'],
    query: planQuery,
    reply: correctionPlan,
  },
  listYears: {
    at: 'GET /api/risk-subjects/:id/years',
    summary: 'List the years with records',
    access: 'key',
    reads: ['records'],
    reply: yearList,
  },
  getYear: {
    ...ofDrafts,
    at: 'GET /api/risk-subjects/:id/years/:year',
    summary: "Get a year's sheet",
    reply: yearSheet,
  },
  getEstimate: {
    ...ofDrafts,
    at: 'GET /api/risk-subjects/:id/years/:year/estimate',
    summary: "Estimate the F22 of a year's income",
    reply: estimate,
  },
  typeIntoEstimate: {
    at: 'PUT /api/risk-subjects/:id/years/:year/estimate',
    summary: 'Type values into an estimate',
    access: 'key',
    changes: ['drafts'],
    body: typeRequest,
    reply: estimate,
  },
  listEstimateEvidence: {
    ...ofDrafts,
    at: 'GET /api/risk-subjects/:id/years/:year/estimate/evidence/:key',
    summary: "Page through the months and documents of an estimate's line, by its code",
    ...evidence,
  },
  getEstimateMessage: {
    at: 'GET /api/risk-subjects/:id/years/:year/estimate/message',
    summary: 'Word a complete estimate for the client',
    access: 'key',
    reads: ['drafts', 'subjects', 'settings'],
    reply: clientMessage,
  },

  exportRun: { ...file, at: 'GET /api/pipelines/export/:id', summary: "Export a run's assessment as a PDF" },
  exportFindings: {
    ...file,
    at: 'GET /api/pipelines/export/:id/xlsx',
    summary: "Export a run's findings and evidence as XLSX",
  },
  exportForClient: {
    ...file,
    at: 'GET /api/pipelines/export/:id/client',
    summary: 'Export a run as a PDF for the client',
  },
  exportPortfolio: {
    ...file,
    at: 'POST /api/exports/portfolio',
    summary: 'Export the portfolio as XLSX, or as a one-page PDF: without ids, all of it',
    body: portfolioExportRequest,
  },
  exportDraft: { ...file, at: 'GET /api/risk-subjects/:id/drafts/:period/export/:format', summary: 'Export a draft' },
  exportCorrectionPlan: {
    ...file,
    at: 'GET /api/risk-subjects/:id/correction-plan/export/:format',
    summary: 'Export that plan as PDF or XLSX',
    query: planQuery,
  },
  exportEstimate: {
    ...file,
    at: 'GET /api/risk-subjects/:id/years/:year/estimate/export/:format',
    summary: 'Export an estimate',
  },
  exportYear: { ...file, at: 'GET /api/risk-subjects/:id/years/:year/xlsx', summary: "Export a year's sheet as XLSX" },
} as const satisfies RouteTable;
