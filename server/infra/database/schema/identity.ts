import { boolean, index, integer, pgTable, text, uuid } from 'drizzle-orm/pg-core';
import type { NotificationMode, Role } from '../../../../lib/contracts/auth.ts';
import type { AuditAction, Monitoring } from '../../../../lib/contracts/workspace.ts';
import { createdAt, instant, primaryId, sequence } from './columns.ts';

export const workspaces = pgTable('workspaces', {
  id: primaryId(),
  onlineSources: boolean().notNull().default(false),
  monitoring: text().$type<Monitoring>().notNull().default('off'),
  lastMonitoredAt: instant(),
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

/** One sign-in. Its refresh token is signed and names a generation, so no token is stored. */
export const sessions = pgTable('sessions', {
  id: primaryId(),
  userId: uuid()
    .notNull()
    .references(() => users.id, { onDelete: 'cascade' }),
  generation: integer().notNull().default(0),
  rotatedAt: createdAt(),
  expiresAt: instant().notNull(),
});

export const invitations = pgTable('invitations', {
  tokenHash: text().primaryKey(),
  workspaceId: workspaceId(),
  role: text().$type<Role>().notNull(),
  invitedBy: uuid()
    .notNull()
    .references(() => users.id, { onDelete: 'cascade' }),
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
