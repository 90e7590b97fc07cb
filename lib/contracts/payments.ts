import { z } from 'zod';
import { instant, period } from './scalars.ts';

/** GET /api/risk-subjects/{id}/paid-postponements, oldest first. PUT …/{period} adds one, and DELETE withdraws it. */
export const paidMarks = z.object({ marks: z.array(z.object({ period, by: z.string(), at: instant })) });

export type PaidMarks = z.infer<typeof paidMarks>;
export type PaidMark = PaidMarks['marks'][number];
