import { z } from 'zod';
import { instant, period } from './scalars.ts';

export const paidMarks = z.object({ marks: z.array(z.object({ period, by: z.string(), at: instant })) });

export type PaidMarks = z.infer<typeof paidMarks>;
export type PaidMark = PaidMarks['marks'][number];
