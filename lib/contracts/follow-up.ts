import { z } from 'zod';
import { FOLLOW_UP_STATES } from '../domain/finding-labels.ts';
import { calendarDate, id, instant, taxPeriod } from './scalars.ts';

const tracked = z.object({
  state: z.enum(FOLLOW_UP_STATES, `El estado debe ser uno de estos: ${FOLLOW_UP_STATES.join(', ')}.`),
  ownerId: id.nullable(),
  dueOn: calendarDate.nullable(),
});

/** What is being done about a finding. One that nobody has touched has none, and is new. */
export const followUp = tracked.extend({
  /** The finding's `key`. */
  key: z.string(),
  title: z.string(),
  period: taxPeriod.nullable(),
  closedAt: instant.nullable(),
  /** Notes and changes, oldest first. */
  entries: z.array(z.object({ isNote: z.boolean(), text: z.string(), by: z.string(), at: instant })),
});

export const followUpList = z.object({ followUps: z.array(followUp) });

/** Soonest first. */
export const ownFollowUps = z.object({
  followUps: z.array(followUp.omit({ entries: true }).extend({ riskSubjectId: id, name: z.string() })),
});

export const findingKey = z.object({ key: z.string().min(1).max(300) });

/** Fields that `set` does not name stay as they are, and a note is added. */
export const followUpChange = findingKey.extend({
  set: tracked.partial().default({}),
  /** What the sender had of those fields. A colleague's change to one is then a 409. */
  seen: tracked.partial().optional(),
  note: z
    .string()
    .overwrite((text) => text.replace(/[\0\p{Cs}]/gu, '').trim())
    .max(2000, 'Una nota admite hasta 2.000 caracteres.')
    .optional(),
});

export type FollowUp = z.infer<typeof followUp>;
export type FollowUpChange = z.infer<typeof followUpChange>;
export type OwnFollowUp = z.infer<typeof ownFollowUps>['followUps'][number];
