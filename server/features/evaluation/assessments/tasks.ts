import type { Assessment, AssessmentChanges, SourceReport } from '../../../../lib/contracts/assessment.ts';
import type {
  EvidencePage,
  Explanation,
  ExpositionArea,
  FindingsPage,
  FindingsQuery,
  FindingsRequest,
} from '../../../../lib/contracts/finding.ts';
import type { CalendarDate } from '../../../../lib/domain/calendar-date.ts';
import type { ChangedInput } from '../../../../lib/domain/outdated.ts';
import type { Period } from '../../../../lib/domain/period.ts';
import { assess, compareAssessments, expositionAreas, type Parameters } from '../../../tax/index.ts';
import type { TaxpayerRecords } from '../../../tax/records/taxpayer-records.ts';
import {
  openAssessment,
  type PackedAssessment,
  packAssessment,
  patchBetween,
  type StoredAssessment,
  substanceOf,
  unpackAssessment,
} from '../../../tax/stored/assessment.ts';
import { decodeStoredParts, type StoredPart } from '../../../tax/stored/part.ts';

/** All that the engine needs, as it crosses to the CPU pool, where this file runs. */
export interface EngineInput extends Omit<TaxpayerRecords, 'parts'> {
  parts: StoredPart[];
  asOf: CalendarDate;
  parameters: Parameters;
  explanations: ReadonlyMap<string, Explanation>;
  sources: SourceReport[];
}

export interface EngineResult {
  assessment: Assessment;
  stored: (StoredAssessment & { substance: string }) | { baseId: string; patch: Uint8Array };
}

/** The taxpayer's last assessment to be stored whole. */
export interface Base {
  id: string;
  body: Uint8Array;
  substance: string | null;
}

const runEngine = ({ parts, asOf, parameters, explanations, sources, ...records }: EngineInput) =>
  assess({ ...records, parts: decodeStoredParts(parts) }, asOf, parameters, { explanations, sources });

export function assessAndPack({ base, ...input }: EngineInput & { base: Base | undefined }): EngineResult {
  const result = runEngine(input);
  const { assessment } = result;
  const whole = packAssessment(result);
  const substance = substanceOf(assessment, whole.chunks);
  const patch = base?.substance === substance && patchBetween(base.body, whole.body);
  // A patch grows as dates drift apart, until starting again is cheaper.
  const repeats = patch && patch.length < whole.body.length / 2;
  return { assessment, stored: repeats ? { baseId: base.id, patch } : { ...whole, substance } };
}

export const areasOver = ({ periods, ...input }: EngineInput & { periods: Period[] }): ExpositionArea[] =>
  expositionAreas(runEngine(input).assessment, periods.length > 0 ? periods : undefined);

export const compareStored = ({
  earlier,
  later,
  known,
}: Record<'earlier' | 'later', PackedAssessment> & { known: ChangedInput[] }): AssessmentChanges =>
  compareAssessments(unpackAssessment(earlier), unpackAssessment(later), known);

export function findingsOf({
  stored,
  wanted,
}: {
  stored: StoredAssessment;
  wanted: FindingsQuery | FindingsRequest;
}): FindingsPage {
  const { findings } = openAssessment(stored).assessment;
  if ('idsOrKeys' in wanted) {
    const named = new Set(wanted.idsOrKeys);
    const data = findings.filter(({ id, key }) => named.has(id) || named.has(key));
    return { data: data.map((finding) => ({ ...finding, evidence: [] })), total: data.length };
  }
  const { area, page, limit } = wanted;
  const ofArea = findings.filter((finding) => !area || finding.area === area);
  return { data: ofArea.slice((page - 1) * limit, page * limit), total: ofArea.length };
}

/** Null if the assessment has no such finding. */
export function evidencePageOf(input: {
  stored: StoredAssessment;
  findingId: string;
  page: number;
  limit: number;
}): EvidencePage | null {
  const { stored, findingId, page, limit } = input;
  const { assessment, evidenceOf } = openAssessment(stored);
  const finding = assessment.findings.find(({ id }) => id === findingId);
  if (!finding) return null;
  return { data: evidenceOf(findingId, (page - 1) * limit, limit), total: finding.evidenceCount, page, limit };
}
