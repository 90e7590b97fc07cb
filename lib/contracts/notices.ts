import { z } from 'zod';
import { ACT_KINDS, NOTICE_KINDS } from '../domain/notices.ts';
import { calendarDate, id, instant, singleLine } from './scalars.ts';

export const notice = z.object({
  id,
  kind: z.enum(NOTICE_KINDS),
  /** The SII's own words, or the analyst's note. */
  title: z.string(),
  detail: z.string().nullable(),
  date: calendarDate,
  /** The last day to answer: the analyst's, else the one computed. */
  dueOn: calendarDate.nullable(),
  dueEdited: z.boolean(),
  /** It has a deadline or is a formal notice, and nobody has closed it. */
  pending: z.boolean(),
  /** Null for one from the SII's lists. */
  recordedBy: z.string().nullable(),
  /** `by` is null for one that was already old when Sereno first saw it. */
  closed: z.object({ at: instant, by: z.string().nullable() }).nullable(),
});

export const noticeList = z.object({
  today: calendarDate,
  /** The pending ones by deadline, then the rest, newest first. */
  notices: z.array(notice),
  /** The last look at the SII's lists: a sync, or an analyst (`by`). `complete` is false if a list could not be read. */
  checked: z.object({ at: instant, by: z.string().nullable(), complete: z.boolean() }).nullable(),
});

export const recordNoticeRequest = z.object({
  kind: z.enum(ACT_KINDS, 'El tipo debe ser citacion, liquidacion, resolucion o giro.'),
  date: calendarDate,
  title: singleLine(300).default(''),
  dueOn: calendarDate.nullish(),
});

const written = z
  .object({ kind: z.enum(NOTICE_KINDS), date: calendarDate, title: singleLine(300), dueOn: calendarDate.nullable() })
  .partial();

/** A null `dueOn` restores the computed one. What the SII wrote cannot be changed, nor what is no longer as `seen`. */
export const editNoticeRequest = written.extend({ closed: z.boolean().optional(), seen: written.optional() });

export type Notice = z.infer<typeof notice>;
export type NoticeList = z.infer<typeof noticeList>;
export type RecordNoticeRequest = z.infer<typeof recordNoticeRequest>;
export type EditNoticeRequest = z.infer<typeof editNoticeRequest>;
