import { boolean, index, integer, pgTable, text, uuid } from 'drizzle-orm/pg-core';
import type { NotificationMode, Role } from '../../../../lib/contracts/auth.ts';
import type { AuditAction, Monitoring } from '../../../../lib/contracts/workspace.ts';
import { bytes, createdAt, instant, primaryId, sequence } from './columns.ts';

export const workspaces = pgTable('workspaces', {
  id: primaryId(),
  onlineSources: boolean().notNull().default(false),
  /** Null follows `onlineSources`. */
  publicIndicators: boolean(),
  monitoring: text().$type<Monitoring>().notNull().default('off'),
  lastMonitoredAt: instant(),
  requiresSecondFactor: boolean().notNull().default(false),
  createdAt: createdAt(),
});

export const workspaceId = () =>
  uuid()
    .notNull()
    .references(() => workspaces.id, { onDelete: 'cascade' });

export const users = pgTable('users', {
  id: primaryId(),
  workspaceId: workspaceId(),
  email: text().notNull().unique(),
  name: text().notNull(),
  passwordHash: text().notNull(),
  role: text().$type<Role>().notNull(),
  notifications: text().$type<NotificationMode>().notNull().default('full'),
  monitorsOwnOnly: boolean().notNull().default(false),
  createdAt: createdAt(),
});

const userId = () =>
  uuid()
    .notNull()
    .references(() => users.id, { onDelete: 'cascade' });

/** One sign-in. Its refresh token is signed and names a generation, so no token is stored. */
export const sessions = pgTable('sessions', {
  id: primaryId(),
  userId: userId(),
  generation: integer().notNull().default(0),
  rotatedAt: createdAt(),
  expiresAt: instant().notNull(),
  /** Where it was opened. Null for a session of version 1. */
  userAgent: text(),
  address: text(),
});

export const secondFactors = pgTable('second_factors', {
  userId: userId().primaryKey(),
  sealedSecret: bytes().notNull(),
  /** Null until a first code shows that the phone has the secret. Only then is it asked for. */
  confirmedAt: instant(),
  /** The 30-second step of the last code accepted: no code up to it works again. */
  lastStep: integer().notNull().default(0),
  recoveryHashes: text().array().notNull().default([]),
});

export const apiKeys = pgTable('api_keys', {
  id: primaryId(),
  userId: userId(),
  name: text().notNull(),
  scope: text().$type<'read' | 'write'>().notNull(),
  keyHash: text().notNull().unique(),
  createdAt: createdAt(),
  lastUsedAt: instant(),
});

/** A member has one link at most, and it ends with the admin who made it. */
export const passwordResets = pgTable('password_resets', {
  userId: userId().primaryKey(),
  tokenHash: text().notNull().unique(),
  issuedBy: userId(),
  expiresAt: instant().notNull(),
});

export const invitations = pgTable('invitations', {
  tokenHash: text().primaryKey(),
  workspaceId: workspaceId(),
  role: text().$type<Role>().notNull(),
  invitedBy: userId(),
  expiresAt: instant().notNull(),
});

export const loginAttempts = pgTable('login_attempts', {
  key: text().primaryKey(),
  attempts: integer().notNull(),
  windowEndsAt: instant().notNull(),
});

export const auditEvents = pgTable(
  'audit_events',
  {
    id: primaryId(),
    sequence: sequence(),
    workspaceId: workspaceId(),
    actor: text().notNull(),
    action: text().$type<AuditAction>().notNull(),
    detail: text().notNull(),
    createdAt: createdAt(),
  },
  (table) => [index().on(table.workspaceId, table.sequence)],
);
