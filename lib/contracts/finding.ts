import { z } from 'zod';
import { AREAS, FINDING_CLASSES, OUTCOMES } from '../domain/finding-labels.ts';
import { calendarDate, count, instant, pageNumber, pageSize, pesos, rut, taxPeriod } from './scalars.ts';

const place = { file: z.string(), line: count.nullable(), period: taxPeriod.nullable() };

export const evidence = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('document'),
    ...place,
    type: count,
    folio: z.number(),
    rut,
    name: z.string(),
    date: calendarDate,
    net: pesos,
    vat: pesos,
    total: pesos,
    /** The pesos that the finding puts on this document. */
    amount: pesos.optional(),
    note: z.string().optional(),
  }),
  z.object({
    kind: z.literal('f29-code'),
    ...place,
    code: z.string(),
    label: z.string(),
    value: z.number(),
    /** Absent where the value is in pesos. */
    unit: z.enum(['count', 'percent', 'volume', 'tick']).optional(),
  }),
  /** Anything else: a summary's row, a range of folios, a source that says no return was filed. */
  z.object({ kind: z.literal('note'), ...place, text: z.string(), amount: pesos.optional() }),
]);

export const explanation = z.object({ note: z.string(), by: z.string(), at: instant });

export const finding = z.object({
  /** The same in the next run while its facts are the same. */
  id: z.string(),
  /** What it is about, whatever its amounts: a finding with the same key and another id has changed. */
  key: z.string(),
  rule: z.string(),
  title: z.string(),
  class: z.enum(FINDING_CLASSES),
  area: z.enum(AREAS),
  period: taxPeriod.nullable(),
  amount: pesos,
  /** False where the data does not allow an amount, so that its 0 means unknown. */
  quantified: z.boolean(),
  message: z.string(),
  basis: z.string(),
  innocentCauses: z.array(z.string()),
  nextStep: z.string(),
  prescribed: z.boolean(),
  explained: explanation.nullable(),
  /** Its points of the score. */
  scoreContribution: z.number(),
  /** The first 20. */
  evidence: z.array(evidence),
  evidenceCount: count,
});

export const expositionArea = z.object({
  area: z.enum(AREAS),
  title: z.string(),
  outcome: z.enum(OUTCOMES),
  /** Of its open determined findings. Classes are never added together. */
  amount: pesos,
  contingentAmount: pesos,
  findings: z.array(finding),
  /** More than `findings` holds, in an abridged reply. */
  findingCount: count.optional(),
});

export const ruleDescription = finding
  .pick({ title: true, class: true, area: true, basis: true, innocentCauses: true, nextStep: true })
  .extend({ id: z.string(), description: z.string() });

export const ruleCatalogue = z.object({ rulesVersion: z.string(), risks: z.array(ruleDescription) });

export const findingsQuery = z.object({ area: z.enum(AREAS).optional(), page: pageNumber, limit: pageSize(20) });
export const findingsRequest = z.object({ idsOrKeys: z.array(z.string()).max(20_000) });
export const findingsPage = z.object({ data: z.array(finding), total: count });

export const evidenceQuery = z.object({ page: pageNumber, limit: pageSize(20) });
export const evidencePage = z.object({ data: z.array(evidence), total: count, page: count, limit: count });

/** Later runs take it into account. */
export const explainRequest = z.object({
  note: z.string().trim().min(1, 'Escribe una nota que explique el hallazgo.').max(2000),
  /** The note that the sender saw, or null for none. Without it, only their own is replaced. */
  seen: z.object({ note: z.string().nullable() }).optional(),
});

/** The `at` of the explanation that the sender saw. */
export const withdrawQuery = z.object({ seenAt: z.string().max(40).optional() });

export const explanationList = z.object({
  explanations: z.array(explanation.extend({ findingId: z.string(), findingKey: z.string().nullable() })),
});

export type Evidence = z.infer<typeof evidence>;
export type Explanation = z.infer<typeof explanation>;
export type Finding = z.infer<typeof finding>;
export type ExpositionArea = z.infer<typeof expositionArea>;
export type RuleDescription = z.infer<typeof ruleDescription>;
export type RuleCatalogue = z.infer<typeof ruleCatalogue>;
export type FindingsQuery = z.infer<typeof findingsQuery>;
export type FindingsRequest = z.infer<typeof findingsRequest>;
export type FindingsPage = z.infer<typeof findingsPage>;
export type EvidencePage = z.infer<typeof evidencePage>;
export type ExplanationList = z.infer<typeof explanationList>;
