import { z } from 'zod';
import { count } from './scalars.ts';

const tally = z.object({ compared: count, matched: count });

/** Sereno against a firm's own returns. It holds only counts, so that it can be sent to anyone. */
export const accuracy = z.object({
  rulesVersion: z.string(),
  clients: count,
  /** Filed months with both registers, the last twelve of each client. */
  months: tally,
  codes: z.array(
    z.object({
      code: z.string(),
      label: z.string(),
      filed: tally,
      /** Times that it was declared, and the draft would have asked for it. */
      asked: count,
      proposal: tally,
    }),
  ),
  rules: z.array(z.object({ rule: z.string(), title: z.string(), findings: count, explained: count })),
});

export type Accuracy = z.infer<typeof accuracy>;
