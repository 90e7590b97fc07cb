import { boolean, index, integer, jsonb, pgTable, primaryKey, text, uuid } from 'drizzle-orm/pg-core';
import type { Slot } from '../../../../lib/sii/reading.ts';
import type { Situation } from '../../../../lib/sii/situation.ts';
import { bytes, instant } from './columns.ts';
import { riskSubjectId } from './portfolio.ts';
import { queries } from './records.ts';

/** What the SII last showed for one register or F29 of one month. Deleting what was stored has it fetched again. */
export const siiSlots = pgTable(
  'sii_slots',
  {
    riskSubjectId: riskSubjectId(),
    period: text().notNull(),
    slot: text().$type<Slot>().notNull(),
    /** Empty where the SII had nothing. */
    fingerprint: text().notNull(),
    /** Null where it had nothing and that was not stored. */
    queryId: uuid().references(() => queries.id, { onDelete: 'cascade' }),
    /** Read before its month ended. */
    open: boolean().notNull(),
    checkedAt: instant().notNull(),
  },
  (table) => [primaryKey({ columns: [table.riskSubjectId, table.period, table.slot] }), index().on(table.queryId)],
);

/** A sync that has not reached its end. The next one skips what this one checked. */
export const siiSyncs = pgTable('sii_syncs', {
  riskSubjectId: riskSubjectId().primaryKey(),
  startedAt: instant().notNull(),
});

/** A login whose outcome is not known: `sent` with no answer recorded, or answered in a way that was `unclear`. */
export const siiLogins = pgTable('sii_logins', {
  riskSubjectId: riskSubjectId().primaryKey(),
  /** Which clave it was: the subject's `credentialUpdatedAt`. */
  claveSavedAt: instant(),
  state: text().$type<'sent' | 'unclear'>().notNull(),
});

/** Who may have a session open for a RUT, across workspaces and workers. */
export const siiLeases = pgTable('sii_leases', {
  rut: text().primaryKey(),
  holder: uuid().notNull(),
  expiresAt: instant().notNull(),
  /** The open session's cookies, so that the next holder can close what a killed worker left. */
  sealedCookies: bytes(),
});

/** One row: when the next request to the SII may leave. */
export const siiPace = pgTable('sii_pace', {
  id: integer().primaryKey(),
  holder: uuid().notNull(),
  freeAt: instant().notNull(),
});

/** The public situación tributaria of a subject or of one of its suppliers. */
export const siiSituations = pgTable(
  'sii_situations',
  {
    riskSubjectId: riskSubjectId(),
    rutBody: integer().notNull(),
    /** Null where the SII knows nothing of it. */
    situation: jsonb().$type<Situation>(),
    fetchedAt: instant().notNull(),
  },
  (table) => [primaryKey({ columns: [table.riskSubjectId, table.rutBody] }), index().on(table.rutBody)],
);
