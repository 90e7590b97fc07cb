import { z } from 'zod';
import { id, instant, period } from './scalars.ts';

export const siiProposal = z.object({
  /** False where the SII had no propuesta: `codes` then holds the PPM's rate and base at most. */
  proposed: z.boolean(),
  /** It has no totals. */
  codes: z.record(z.string(), z.number()),
  at: instant,
});

export const proposalParams = z.object({ id, period });

/**
 * GET /api/risk-subjects/{id}/proposals/{period}; null until the SII is asked.
 * POST …/fetch asks it, with the taxpayer's clave. A browser asks through `session-sync`.
 */
export const proposalReply = z.object({ proposal: siiProposal.nullable() });

export type SiiProposal = z.infer<typeof siiProposal>;
export type ProposalReply = z.infer<typeof proposalReply>;
