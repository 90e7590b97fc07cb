import { z } from 'zod';
import { instant } from './scalars.ts';

export const siiProposal = z.object({
  /** False where the SII had no propuesta: `codes` then holds the PPM's rate and base at most. */
  proposed: z.boolean(),
  /** It has no totals. */
  codes: z.record(z.string(), z.number()),
  at: instant,
});

export const proposalReply = z.object({ proposal: siiProposal.nullable() });

export type SiiProposal = z.infer<typeof siiProposal>;
