import type { FindingClass } from '../../lib/domain/finding-labels.ts';
import type { Setup } from './records.ts';

/** Records, and how the rule must end for `period`, which is May 2026 unless given. */
export interface Case extends Setup {
  period?: string;
}

export interface FlaggedCase extends Case {
  /** Of the rule's findings together, worked out by hand. */
  amount: number;
  class?: FindingClass;
  says?: string;
}

export interface RuleCases {
  clear: Record<string, Case>;
  flagged: Record<string, FlaggedCase>;
  /** The last input that is not flagged, and the first that is. */
  threshold: Record<string, [Case, FlaggedCase]>;
  missingData: Record<string, Case>;
  notApplicable?: Record<string, Case>;
}
