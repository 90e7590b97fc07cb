import { type SQL, type SQLWrapper, sql } from 'drizzle-orm';
import { boolean, date, index, jsonb, pgTable, primaryKey, text, unique, uuid } from 'drizzle-orm/pg-core';
import type { CredentialState } from '../../../../lib/contracts/risk-subject.ts';
import type { Regime, Segment, SubjectType, TaxCategory } from '../../../../lib/domain/taxpayer-profile.ts';
import { bytes, createdAt, instant, primaryId } from './columns.ts';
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
    category: text().$type<TaxCategory>(),
    issuesNoReceipts: boolean(),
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
    createdAt: createdAt(),
  },
  ({ workspaceId, rut, sample, nameKey, id, createdAt, activityType, primaryOffice }) => [
    unique().on(workspaceId, rut, sample),
    // The list's usual orders, ties included. The index of its search is in a migration written by hand.
    index('risk_subjects_by_name').on(workspaceId, nameKey, rut, id),
    index('risk_subjects_by_rut').on(workspaceId, sql`lpad(${rut}, 10, '0')`),
    index('risk_subjects_by_creation').on(workspaceId, createdAt, nameKey, rut, id),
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
    /** Says what the note was about once its finding has changed or gone. */
    findingKey: text(),
    note: text().notNull(),
    createdBy: text().notNull(),
    createdAt: createdAt(),
  },
  (table) => [primaryKey({ columns: [table.riskSubjectId, table.findingId] })],
);
