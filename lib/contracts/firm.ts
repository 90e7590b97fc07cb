import { z } from 'zod';
import { LOGO_TOO_HEAVY, MOST_LOGO_BYTES } from '../domain/upload-limits.ts';
import { singleLine } from './scalars.ts';

/** The logo is a `data:` URL. */
export const firm = z.object({ name: z.string().nullable(), logo: z.string().nullable() });

/** The logo is a PNG or JPEG file in base64; null removes it. */
export const firmUpdate = z
  .object({
    name: singleLine(120).transform((text) => text || null),
    logo: z
      .string()
      .max(Math.ceil(MOST_LOGO_BYTES / 3) * 4, LOGO_TOO_HEAVY)
      .nullable(),
  })
  .partial();

export type Firm = z.infer<typeof firm>;
