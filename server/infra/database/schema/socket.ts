import { bigserial, pgTable } from 'drizzle-orm/pg-core';
import { bytes, createdAt } from './columns.ts';

/** Where socket.io's adapter leaves, for half a minute, an event too large for NOTIFY. */
export const socketIoAttachments = pgTable('socket_io_attachments', {
  id: bigserial({ mode: 'number' }).primaryKey(),
  createdAt: createdAt(),
  payload: bytes(),
});
