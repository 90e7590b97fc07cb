import { createHash } from 'node:crypto';
import { gunzipSync, gzipSync } from 'node:zlib';
import jsonPatch, { type Operation } from 'fast-json-patch';
import type { Assessment } from '../../../lib/contracts/assessment.ts';
import type { Evidence } from '../../../lib/contracts/finding.ts';
import type { Assessed } from '../assessment/assess.ts';
import { upgradeAssessment } from './upgrades.ts';

/** Format 1 is gzipped JSON. Stored values outlive releases: `upgrades.ts` brings their shape up to date. */
export const ASSESSMENT_FORMAT = 1;

/** Part of the format: a page of evidence opens only the chunks that hold it. */
export const EVIDENCE_CHUNK_ROWS = 1000;

export interface EvidenceChunk {
  findingId: string;
  position: number;
  body: Uint8Array;
}

export interface PackedAssessment {
  body: Uint8Array;
  /** Where `body` is an earlier run's: the JSON Patch (RFC 6902) that makes it this run's. */
  patch?: Uint8Array | null;
}

/** Chunks are in order, and exist only for findings with more evidence than the assessment itself shows. */
export interface StoredAssessment extends PackedAssessment {
  chunks: EvidenceChunk[];
}

// The copy drops zlib's spare buffer, which would otherwise cross between threads too.
const pack = (value: unknown): Uint8Array => new Uint8Array(gzipSync(JSON.stringify(value), { level: 1 }));

const unpack = <Value>(body: Uint8Array): Value => JSON.parse(gunzipSync(body).toString('utf8'));

export function unpackAssessment({ body, patch }: PackedAssessment): Assessment {
  const assessment = unpack<Assessment>(body);
  return upgradeAssessment(
    patch ? jsonPatch.applyPatch(assessment, unpack<Operation[]>(patch)).newDocument : assessment,
  );
}

export const patchBetween = (earlier: Uint8Array, later: Uint8Array): Uint8Array =>
  pack(jsonPatch.compare(unpack<object>(earlier), unpack<object>(later)));

/** Equal for two assessments that may share their evidence, and all that is stored beside their bodies. */
export function substanceOf({ findings, months, exposure }: Assessment, chunks: readonly EvidenceChunk[]): string {
  const marks = findings.map(({ id, prescribed, explained }) => `${id} ${prescribed} ${explained !== null}`).sort();
  const hash = createHash('sha256').update(JSON.stringify([marks, months, exposure.overall.determined.tax]));
  for (const { findingId, body } of chunks.toSorted((a, b) => a.findingId.localeCompare(b.findingId)))
    hash.update(findingId).update(body);
  return hash.digest('base64');
}

export function packAssessment({ assessment, evidenceOf }: Assessed): StoredAssessment {
  const chunks = assessment.findings
    .filter(({ evidence, evidenceCount }) => evidenceCount > evidence.length)
    .flatMap(({ id, evidenceCount }) =>
      Array.from({ length: Math.ceil(evidenceCount / EVIDENCE_CHUNK_ROWS) }, (_, position) => ({
        findingId: id,
        position,
        body: pack(evidenceOf(id, position * EVIDENCE_CHUNK_ROWS, EVIDENCE_CHUNK_ROWS)),
      })),
    );
  return { body: pack(assessment), chunks };
}

/** The positions of the first and last chunks that hold these rows. */
export const chunkSpan = (offset: number, limit: number): [first: number, last: number] => [
  Math.floor(offset / EVIDENCE_CHUNK_ROWS),
  Math.floor((offset + limit - 1) / EVIDENCE_CHUNK_ROWS),
];

export function openAssessment({ chunks, ...packed }: StoredAssessment): Assessed {
  const assessment = unpackAssessment(packed);
  const findings = new Map(assessment.findings.map((finding) => [finding.id, finding]));
  return {
    assessment,
    evidenceOf(findingId, offset = 0, limit = Number.POSITIVE_INFINITY) {
      const finding = findings.get(findingId);
      if (!finding) return [];
      if (finding.evidence.length >= finding.evidenceCount) return finding.evidence.slice(offset, offset + limit);
      const [first, last] = chunkSpan(offset, limit);
      const skipped = offset - first * EVIDENCE_CHUNK_ROWS;
      return chunks
        .filter((chunk) => chunk.findingId === findingId && chunk.position >= first && chunk.position <= last)
        .flatMap((chunk) => unpack<Evidence[]>(chunk.body))
        .slice(skipped, skipped + limit);
    },
  };
}
