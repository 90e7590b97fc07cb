import { z } from 'zod';
import { SLOT_NAMES } from '../domain/sii-slots.ts';
import { count, instant, period, rut } from './scalars.ts';

/** The most that one month's replies may weigh. */
export const SYNC_MONTH_BYTES = 48 * 1024 * 1024;

const slot = z.enum(SLOT_NAMES);

/** `known` is the fingerprint of what is stored: while the SII shows the same, the detail is not asked for. */
const wanted = z.object({ slot, known: z.string().max(10_000).nullable() });

export const syncRequest = z.object({
  /** Plans only this month's propuesta. That is no sync, and needs no `finish`. */
  proposalOf: period.optional(),
});

export const syncPlan = z.object({
  rut,
  paceMs: count,
  /** Newest first. An `open` month has not ended. */
  months: z.array(z.object({ period, open: z.boolean(), wanted: z.array(wanted) })),
});

const exchange = z.object({ call: z.string().max(40), status: count });

/** The SII's replies in order, with no cookie in them. */
export const syncedMonth = z.object({
  period,
  open: z.boolean(),
  /** The session is the taxpayer's own, or the SII lists it as authorised. Otherwise an empty reply proves little. */
  accessConfirmed: z.boolean(),
  transcripts: z
    .array(
      wanted.extend({
        exchanges: z
          .array(z.union([exchange.extend({ text: z.string() }), exchange.extend({ base64: z.base64() })]))
          .max(1000),
      }),
    )
    .min(1)
    .max(slot.options.length),
});

/** What the server did not accept of the month. The rest is stored. */
export const syncedMonthReply = z.object({
  refused: z.array(z.object({ slot, code: z.string(), message: z.string() })),
});

export type SyncPlan = z.infer<typeof syncPlan>;
export type SyncedMonth = z.infer<typeof syncedMonth>;

const siiProposal = z.object({
  /** False where the SII had no propuesta: `codes` then holds the PPM's rate and base at most. */
  proposed: z.boolean(),
  /** It has no totals. */
  codes: z.record(z.string(), z.number()),
  at: instant,
});

export const proposalReply = z.object({ proposal: siiProposal.nullable() });

export type SiiProposal = z.infer<typeof siiProposal>;
