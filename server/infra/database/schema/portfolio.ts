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
  unique,
  uuid,
} from 'drizzle-orm/pg-core';
import type { AssessmentSummary, CredentialState } from '../../../../lib/contracts/risk-subject.ts';
import type { PipelineStatus } from '../../../../lib/domain/pipeline-status.ts';
import type { RiskLevel } from '../../../../lib/domain/risk-level.ts';
import type { Regime, Segment, SubjectType } from '../../../../lib/domain/taxpayer-profile.ts';
import { bytes, createdAt, instant, pesos, primaryId } from './columns.ts';
import { users, workspaceId } from './identity.ts';

/** Text as a reader would order it. Too slow to work out for every row, so the columns that it sorts have indexes. */
export const alphabetical = (column: SQLWrapper): SQL =>
  sql`translate(lower(left(${column}, 200)), 'áéíóúñÁÉÍÓÚÑ', 'aeiounaeioun')`;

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
    regime: text().$type<Regime>(),
    paysNoPpm: boolean(),
    /** Profile fields that an analyst set, which no source overwrites. */
    editedFields: jsonb().$type<string[]>().notNull().default([]),
    /** The member in charge. */
    ownerId: uuid().references(() => users.id, { onDelete: 'set null' }),
    contactName: text(),
    contactEmail: text(),
    contactPhone: text(),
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
    // What the dashboard adds up is copied out of `assessment`, which is several times slower to read.
    assessedAsOf: date(),
    provisional: boolean(),
    periodsReconciled: integer(),
    periodsInRange: integer(),
    createdAt: createdAt(),
  },
  ({
    workspaceId,
    rut,
    sample,
    nameKey,
    id,
    createdAt,
    exposure,
    score,
    dataUpdatedAt,
    activityType,
    primaryOffice,
  }) => [
    unique().on(workspaceId, rut, sample),
    // The list's usual orders, ties included. The index of its search is in a migration written by hand.
    index('risk_subjects_by_name').on(workspaceId, nameKey, rut, id),
    index('risk_subjects_by_rut').on(workspaceId, sql`lpad(${rut}, 10, '0')`),
    index('risk_subjects_by_creation').on(workspaceId, createdAt, nameKey, rut, id),
    index('risk_subjects_by_exposure').on(workspaceId, exposure.desc().nullsLast(), nameKey, rut, id),
    index('risk_subjects_by_score').on(workspaceId, score.desc().nullsLast(), nameKey, rut, id),
    index('risk_subjects_by_data_date').on(workspaceId, dataUpdatedAt.desc().nullsLast(), nameKey, rut, id),
    ...Object.entries({ activity: activityType, office: primaryOffice }).flatMap(([name, column]) =>
      ['asc', 'desc'].map((order) =>
        index(`risk_subjects_by_${name}_${order}`).on(
          workspaceId,
          sql`${alphabetical(column)} ${sql.raw(order)} nulls last`,
          nameKey,
          rut,
          id,
        ),
      ),
    ),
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
