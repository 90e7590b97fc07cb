import type { CalendarDate } from '../../lib/domain/calendar-date.ts';
import { santiagoDate } from '../../lib/domain/santiago-time.ts';

const offsetMs = Number(process.env.SERENO_CLOCK_OFFSET_MS) || 0;

/** The server's one clock. A query is given this instant, and never asks the database for its own. */
export const now = (): Date => new Date(Date.now() + offsetMs);

export const today = (): CalendarDate => santiagoDate(now());

export const ago = (ms: number): Date => new Date(now().getTime() - ms);

export const msSince = (instant: Date): number => now().getTime() - instant.getTime();
