import { z } from 'zod';
import { readSegment, readSubjectType } from '../domain/profile-spellings.ts';
import { RISK_LEVELS } from '../domain/risk-level.ts';
import { SORT_LABELS, VIEW_LABELS } from '../domain/subject-views.ts';
import { REGIMES, SEGMENTS, SUBJECT_TYPES, TAX_CATEGORIES } from '../domain/taxpayer-profile.ts';
import { MOST_LISTED_RUTS } from '../domain/upload-limits.ts';
import { assignment, listedDetails, ownerFilter } from './assignment.ts';
import { pipelineStatus } from './pipeline.ts';
import {
  calendarDate,
  count,
  id,
  instant,
  pageNumber,
  pageSize,
  period,
  pesos,
  rut,
  rutInput,
  singleLine,
} from './scalars.ts';
import { covered, exposureByTax, filing, outdatedReasons } from './standing.ts';

/** `stored` has not been tried yet. `rejected` blocks every login, and `unreadable` follows a lost secret: both need a new clave. */
export const credentialState = z.enum(['none', 'stored', 'valid', 'rejected', 'unreadable']);

/** The headline of a subject's latest finished assessment. */
export const assessmentSummary = z.object({
  pipelineId: id,
  assessedAt: instant,
  asOf: calendarDate,
  score: z.number().nullable(),
  level: z.enum(RISK_LEVELS),
  /** `overall.determined.total`; null where it is unknown. */
  exposure: pesos.nullable(),
  exposureByTax,
  contingentExposure: pesos.nullable(),
  provisional: z.boolean(),
  /** Open determined and contingent findings. */
  findingCount: count,
  newFindingCount: count,
  periodsReconciled: count,
  periodsInRange: count,
  outdated: outdatedReasons,
});

export const riskSubject = z.object({
  id,
  /** The formatted RUT until a name is known. */
  name: z.string(),
  rut,
  riskSubjectType: z.enum(SUBJECT_TYPES).nullable(),
  segment: z.enum(SEGMENTS).nullable(),
  activityType: z.string().nullable(),
  primaryOffice: z.string().nullable(),
  createdAt: instant,
  /** Of its latest run; null before the first. */
  status: pipelineStatus.nullable(),
  latestPipelineId: id.nullable(),
  startOfActivities: calendarDate.nullable(),
  endOfActivities: calendarDate.nullable(),
  day20: z.boolean().nullable(),
  regime: z.enum(REGIMES, `El régimen debe ser uno de estos: ${REGIMES.join(', ')}.`).nullable(),
  paysNoPpm: z.boolean().nullable(),
  category: z.enum(TAX_CATEGORIES, 'La categoría debe ser first o second.').nullable(),
  issuesNoReceipts: z.boolean().nullable(),
  ...assignment.shape,
  /** Invented, for the sample portfolio. */
  sample: z.boolean(),
  credentials: z.object({ state: credentialState, message: z.string().nullable(), updatedAt: instant.nullable() }),
  assessment: assessmentSummary.nullable(),
  /** What a source said that failed in its latest run. */
  sourceFailure: z.string().nullable(),
  filing,
  covered: covered.nullable(),
  /** The F29 of the month that has ended. */
  f29: z.object({ period, state: z.enum(['filed', 'pending', 'unknown', 'not-required']) }),
  /** When its records last changed; null with none. */
  dataUpdatedAt: instant.nullable(),
});

/** Comma-joined, or the parameter repeated. */
const commaList = z.union([z.string(), z.array(z.string())]).transform((value) =>
  [value]
    .flat()
    .flatMap((text) => text.split(','))
    .map((item) => item.trim())
    .filter(Boolean),
);

const spelled = <Value extends string>(values: readonly [Value, ...Value[]], read: (text: string) => Value | null) =>
  z
    .string()
    .transform((text) => read(text) ?? text)
    .pipe(z.enum(values, `El valor debe ser uno de estos: ${values.join(', ')}.`))
    .describe(`One of ${values.join(', ')}, or its Spanish name.`);

const orSpanishNames = (values: readonly string[]) =>
  `${values.join(', ')}, or their Spanish names. Any other value matches nobody.`;

export const SUBJECT_SORTS = Object.keys(SORT_LABELS) as SubjectSort[];
export const SUBJECT_VIEWS = Object.keys(VIEW_LABELS) as SubjectView[];

/** An empty parameter is an absent one. */
export const subjectListQuery = z.object({
  page: pageNumber,
  limit: pageSize(5),
  sortBy: z.enum(SUBJECT_SORTS).default('name'),
  order: z
    .string()
    .toLowerCase()
    .pipe(z.enum(['asc', 'desc']))
    .default('asc')
    .describe('`asc` or `desc`.'),
  searchString: singleLine(200).optional(),
  type: z
    .string()
    .transform(readSubjectType)
    .optional()
    .describe(`One of ${orSpanishNames(SUBJECT_TYPES)}`),
  segment: commaList
    .transform((names) => (names.length ? names.flatMap((name) => readSegment(name) ?? []) : undefined))
    .optional()
    .describe(`Comma-joined, of ${orSpanishNames(SEGMENTS)}`),
  /** On the day of `createdAt` in Santiago, both included. */
  startDate: calendarDate.optional(),
  endDate: calendarDate.optional(),
  level: commaList
    .pipe(z.array(z.enum(RISK_LEVELS)))
    .optional()
    .describe(`Comma-joined, of ${RISK_LEVELS.join(', ')}. The last includes those never assessed.`),
  minExposure: z.coerce.number().min(0).max(Number.MAX_SAFE_INTEGER).optional(),
  view: z.enum(SUBJECT_VIEWS).optional(),
  /** Only the sample portfolio, or only real taxpayers; both when absent. */
  sample: z.stringbool().optional(),
  owner: ownerFilter.optional(),
});

export const subjectList = z.object({
  riskSubjects: z.array(riskSubject),
  totalRiskSubjects: count,
  earliestDate: instant.nullable(),
  latestDate: instant.nullable(),
});

const label = singleLine(200);
const optionalLabel = label.transform((text) => text || null).nullable();
/** The spaces that come with a pasted one would spend a login attempt. */
const clave = z.string().trim().max(200);

export const addSubjectRequest = z.object({
  riskRut: rutInput.optional(),
  riskSubjectRut: rutInput.optional(),
  name: label.nullish(),
  siiPassword: clave.nullish(),
  uniquePassword: clave.nullish(),
});

export const addedSubject = riskSubject.extend({ warnings: z.array(z.string()) });

export const addSubjectsRequest = z.object({
  subjects: z
    .array(listedDetails.extend({ rut: z.string().max(200), name: label.nullish() }))
    .min(1)
    .max(MOST_LISTED_RUTS),
});
export const addedSubjects = z.object({
  results: z.array(
    z.object({
      rut: z.string(),
      outcome: z.enum(['added', 'existing', 'refused']),
      id: id.nullable(),
      message: z.string().nullable(),
      /** Why an owner or a contact was not taken. */
      warnings: z.array(z.string()).optional(),
    }),
  ),
});

export const updateSubjectRequest = riskSubject
  .pick({
    startOfActivities: true,
    endOfActivities: true,
    day20: true,
    regime: true,
    paysNoPpm: true,
    category: true,
    issuesNoReceipts: true,
  })
  .extend({
    riskSubjectType: spelled(SUBJECT_TYPES, readSubjectType).nullable(),
    segment: spelled(SEGMENTS, readSegment).nullable(),
    name: label.min(1, 'El nombre no puede quedar vacío.'),
    activityType: optionalLabel,
    primaryOffice: optionalLabel,
  })
  .partial()
  // With `seen`, the values that the sender had, a colleague's change to one of those fields is a 409.
  .extend({ id, seen: z.record(z.string().max(40), z.union([z.string(), z.boolean(), z.null()])).optional() });

/** Null removes the clave. */
export const credentialsRequest = z.object({ siiPassword: clave.nullish(), uniquePassword: clave.nullish() });
export const credentialsReply = z.object({ message: z.string(), warnings: z.array(z.string()) });

export const sampleState = z.object({ subjects: count });

export type CredentialState = z.infer<typeof credentialState>;
export type AssessmentSummary = z.infer<typeof assessmentSummary>;
export type RiskSubject = z.infer<typeof riskSubject>;
export type SubjectSort = keyof typeof SORT_LABELS;
export type SubjectView = keyof typeof VIEW_LABELS;
export type SubjectListQuery = z.infer<typeof subjectListQuery>;
export type SubjectList = z.infer<typeof subjectList>;
export type AddSubjectRequest = z.infer<typeof addSubjectRequest>;
export type AddSubjectsRequest = z.infer<typeof addSubjectsRequest>;
export type CredentialsRequest = z.infer<typeof credentialsRequest>;
export type AddedSubject = z.infer<typeof addedSubject>;
export type AddedSubjects = z.infer<typeof addedSubjects>;
export type UpdateSubjectRequest = z.infer<typeof updateSubjectRequest>;
export type CredentialsReply = z.infer<typeof credentialsReply>;
