import { z } from 'zod';
import { FILE_KINDS, type FileKind } from '../domain/books.ts';
import { expositionArea } from './finding.ts';
import { taughtLayout } from './layouts.ts';
import { historyFilters } from './pipeline.ts';
import { calendarDate, count, id, instant, pageNumber, pageSize, period, problem, rut, taxPeriod } from './scalars.ts';
import { listedRut } from './screening.ts';

export const fileKind = z.enum(Object.keys(FILE_KINDS) as FileKind[]);

export const channel = z.enum(['file', 'sii', 'browser']);

/** A query is an uploaded file, or one month fetched from the SII. */
export const query = z.object({
  queryId: id,
  fileName: z.string(),
  kind: fileKind,
  channel,
  riskSubjectId: id,
  riskSubjectName: z.string(),
  rut,
  sample: z.boolean(),
  periods: z.array(taxPeriod),
  documents: count,
  /** The first 100. */
  problems: z.array(problem),
  problemCount: count,
  /** Newer data stands in for all of it; deleting that brings this back. */
  replaced: z.boolean(),
  /** It comes from the taxpayer's own software, and not from the SII. */
  ownBook: z.boolean(),
  createdBy: z.string(),
  createdAt: instant,
});

/** The analyst's answer about one file. */
export const fileAnswer = z.object({
  riskSubjectId: id.optional(),
  period: period.optional(),
  /** Yes to a `needs-confirmation`. */
  replace: z.boolean().optional(),
});

const jsonText = z.string().transform((text): unknown => {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
});

/** The multipart fields of POST /api/query/upload, beside `file`. */
export const uploadFields = z.object({
  riskSubjectId: id.optional(),
  period: period.optional(),
  /** Yes to every `needs-confirmation` of this upload. */
  replace: z.stringbool().default(false),
  /** JSON: a `fileAnswer` for each `fileName` of an earlier reply. */
  answers: jsonText.pipe(z.record(z.string(), fileAnswer)).optional(),
  /** The file's own date, which tells a month downloaded before it was over. */
  modifiedOn: calendarDate.optional().catch(undefined),
  /** JSON, for a preview only. */
  layout: jsonText.pipe(taughtLayout).optional(),
  /** Names the `uploadProgress` events of an archive. */
  uploadId: id.optional(),
});

/** What became of one file, alone or inside an archive. Sending it again with answers is safe. */
export const fileResult = z.object({
  fileName: z.string(),
  outcome: z.enum([
    'stored',
    'replaced',
    'unchanged',
    /** A list of RUTs: `ruts` is there to be screened. */
    'listed',
    /** Its RUT is not in the portfolio yet. */
    'unknown-subject',
    'needs-subject',
    'needs-period',
    'needs-confirmation',
    'refused',
  ]),
  message: z.string(),
  queryId: id.nullable(),
  kind: fileKind.nullable(),
  rut: rut.nullable(),
  /** The taxpayer's name, where the file gives one. */
  name: z.string().nullable(),
  riskSubjectId: id.nullable(),
  periods: z.array(taxPeriod),
  likeliestPeriod: period.nullable(),
  documents: count,
  /** The first 100. */
  problems: z.array(problem),
  problemCount: count,
  /** What was assumed or is worth a look. An accepted file's `message` ends with them. */
  notes: z.array(z.string()),
  /** With `needs-confirmation`: whether a yes would replace something. */
  replaces: z.boolean().optional(),
  ruts: z.array(listedRut).optional(),
  /** It has a table whose columns or codes an analyst could explain: see POST /api/layouts. */
  teachable: z.boolean().optional(),
  /** Of a file inside an archive: its entry's place in each ZIP on the way, so that it can be sent alone. */
  member: z.object({ entry: z.array(count), modifiedOn: calendarDate.nullable() }).optional(),
});

/**
 * The first three fields describe the first file that was accepted. With none accepted the reply is a 4xx
 * whose `code` is the first file's outcome, and which carries `files` too.
 */
export const uploadReply = z.object({
  queryId: id.nullable(),
  kind: fileKind,
  problems: z.array(problem),
  files: z.array(fileResult),
});

export const queryListQuery = z.object({ page: pageNumber, size: pageSize(5), ...historyFilters });
export const queryHistory = z.object({ queriesHistory: z.array(query), total: count });

export const subjectQueriesQuery = z.object({
  id,
  page: pageNumber,
  size: z.coerce.number().int().min(1).max(1000).optional(),
});
export const subjectQueries = z.object({ queries: z.array(query), total: count });

export const queryDetailsQuery = z.object({ queryId: id });
export const queryDetails = z.object({ queryId: id, query, expositionAreas: z.array(expositionArea) });

export type Channel = z.infer<typeof channel>;
export type UploadFields = z.infer<typeof uploadFields>;
export type Query = z.infer<typeof query>;
export type FileAnswer = z.infer<typeof fileAnswer>;
export type FileResult = z.infer<typeof fileResult>;
export type UploadReply = z.infer<typeof uploadReply>;
