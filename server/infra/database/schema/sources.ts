import { boolean, index, integer, jsonb, pgTable, primaryKey, text, uuid } from 'drizzle-orm/pg-core';
import type { Slot } from '../../../../lib/domain/sii-slots.ts';
import type { Situation } from '../../../../lib/sii/situation.ts';
import { bytes, instant } from './columns.ts';
import { riskSubjectId } from './portfolio.ts';
import { queries } from './records.ts';

/** What the SII last showed for one slot of one month. Deleting what was stored has it fetched again. */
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
    /** False where reading it again may give more. Null where it was read before the Export call was used. */
    whole: boolean(),
    checkedAt: instant().notNull(),
  },
  (table) => [primaryKey({ columns: [table.riskSubjectId, table.period, table.slot] }), index().on(table.queryId)],
);

/** A sync that has not reached its end. The next one skips what this one checked. */
export const siiSyncs = pgTable('sii_syncs', {
  riskSubjectId: riskSubjectId().primaryKey(),
  startedAt: instant().notNull(),
  /** From when the server goes on with it by itself. Null where that takes a person. */
  resumesAt: instant(),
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

/** Two rows: when the next request to the SII may leave, and until when the RCV's budget is spent. */
export const siiPace = pgTable('sii_pace', {
  id: integer().primaryKey(),
  holder: uuid().notNull(),
  freeAt: instant().notNull(),
});

/** After the SII's limit is hit, nothing is asked until then. */
export const siiHolds = pgTable('sii_holds', {
  /** `server`, or the id of the workspace whose browser hit it. */
  scope: text().primaryKey(),
  until: instant().notNull(),
});

/** The SII's propuesta of a month's F29, as last read. It holds amounts, and nothing of who the taxpayer is. */
export const siiProposals = pgTable(
  'sii_proposals',
  {
    riskSubjectId: riskSubjectId(),
    period: text().notNull(),
    proposed: boolean().notNull(),
    codes: jsonb().$type<Record<string, number>>().notNull(),
    fetchedAt: instant().notNull(),
  },
  (table) => [primaryKey({ columns: [table.riskSubjectId, table.period] })],
);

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
