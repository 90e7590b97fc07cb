import { z } from 'zod';
import { LAYOUT_FIELDS, type LayoutField } from '../domain/layouts.ts';
import { count, id, instant, problem } from './scalars.ts';

const side = z.enum(['sales', 'purchases']);
const columns = z.partialRecord(z.enum(Object.keys(LAYOUT_FIELDS) as LayoutField[]), z.number().int().min(0).max(299));
const cell = z
  .string()
  .max(200)
  .regex(/^[^\p{Cc}\p{Cs}]*$/u);

/** How to read a program's book, which is known again by its headings. */
export const taughtLayout = z.object({
  headings: z.array(cell).min(1).max(300),
  /** For a file whose name and title say neither. */
  side,
  /** Each field's place among the headings. */
  columns,
  /** The SII's type for each of the program's own codes; 0 for a paper that is no tax document. */
  types: z.array(z.object({ code: cell, type: z.number().int().min(0).max(999) })).max(100),
});

export const saveLayoutRequest = taughtLayout.extend({ name: cell.trim().min(1, 'Ponle un nombre al formato.') });

export const layoutList = z.object({
  layouts: z.array(saveLayoutRequest.extend({ id, createdBy: z.string(), createdAt: instant })),
});

/** A file's first rows, and what it gives under a layout: the one sent, or else Sereno's best guess. */
export const layoutPreview = z.object({
  layout: taughtLayout,
  rows: z.array(z.array(z.string())),
  /** Each code in the column of types. `type` is null until someone says. */
  codes: z.array(z.object({ code: z.string(), rows: count, type: z.number().nullable() })),
  /** Why the layout cannot be saved yet. */
  refusal: z.string().nullable(),
  reading: z
    .object({
      label: z.string(),
      documents: count,
      totals: z.string(),
      problems: z.array(problem),
      problemCount: count,
    })
    .nullable(),
});

export type TaughtLayout = z.infer<typeof taughtLayout>;
export type SavedLayout = z.infer<typeof layoutList>['layouts'][number];
export type LayoutPreview = z.infer<typeof layoutPreview>;
