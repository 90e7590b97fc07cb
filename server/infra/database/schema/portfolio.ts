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
  unique,
  uuid,
} from 'drizzle-orm/pg-core';
import type { AssessmentSummary, CredentialState } from '../../../../lib/contracts/risk-subject.ts';
import type { PipelineStatus } from '../../../../lib/domain/pipeline-status.ts';
import type { RiskLevel } from '../../../../lib/domain/risk-level.ts';
import type { Segment, SubjectType } from '../../../../lib/domain/taxpayer-profile.ts';
import { bytes, createdAt, instant, pesos, primaryId } from './columns.ts';
import { workspaceId } from './identity.ts';

export const riskSubjects = pgTable(
  'risk_subjects',
  {
    id: primaryId(),
    workspaceId: workspaceId(),
    rut: text().notNull(),
    sample: boolean().notNull().default(false),
    name: text(),
    /** `searchKey` of the name: the embedded database collates by bytes. */
    nameKey: text().notNull(),
    riskSubjectType: text().$type<SubjectType>(),
    segment: text().$type<Segment>(),
    activityType: text(),
    primaryOffice: text(),
    startOfActivities: date(),
    endOfActivities: date(),
    day20: boolean(),
    /** Profile fields that an analyst set, which no source overwrites. */
    editedFields: jsonb().$type<string[]>().notNull().default([]),
    /** Sealed by `Secrets`, bound to this row's id. */
    sealedClave: bytes(),
    credentialState: text().$type<CredentialState>().notNull().default('none'),
    credentialMessage: text(),
    credentialUpdatedAt: instant(),
    dataUpdatedAt: instant(),
    // What the stored F29s say is copied here whenever they change.
    lastFiledPeriod: text(),
    /** The latest periods, a few at most, that a source says were not filed. */
    unfiledPeriods: jsonb().$type<string[]>().notNull().default([]),
    /** The latest period that a source, after its last deadline, says was not filed. */
    lastMissingPeriod: text(),
    // The latest run and assessment are copied here so that a list needs no join.
    latestPipelineId: uuid(),
    status: smallint().$type<PipelineStatus>(),
    level: text().$type<RiskLevel>().notNull().default('unknown'),
    score: doublePrecision(),
    exposure: pesos(),
    contingentExposure: pesos(),
    findingCount: integer().notNull().default(0),
    newFindingCount: integer().notNull().default(0),
    assessment: jsonb().$type<AssessmentSummary>(),
    createdAt: createdAt(),
  },
  (table) => [
    unique().on(table.workspaceId, table.rut, table.sample),
    index().on(table.workspaceId, table.nameKey, table.rut, table.id),
    index().on(table.workspaceId, table.createdAt),
    index().on(table.workspaceId, table.exposure.desc().nullsLast()),
  ],
);

export const riskSubjectId = () =>
  uuid()
    .notNull()
    .references(() => riskSubjects.id, { onDelete: 'cascade' });

export const explanations = pgTable(
  'explanations',
  {
    riskSubjectId: riskSubjectId(),
    findingId: text().notNull(),
    note: text().notNull(),
    createdBy: text().notNull(),
    createdAt: createdAt(),
  },
  (table) => [primaryKey({ columns: [table.riskSubjectId, table.findingId] })],
);
