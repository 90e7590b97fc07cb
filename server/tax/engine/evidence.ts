import type { Evidence } from '../../../lib/contracts/finding.ts';
import { sum } from '../rounding.ts';
import { type Line, valueIn } from './form.ts';
import type { Filed } from './period.ts';

/** Evidence that becomes objects only for the page that is asked for. */
export interface EvidenceList {
  count: number;
  slice(from: number, to: number): Evidence[];
}

export const FIRST_PAGE = 20;

export const listed = (pieces: readonly Evidence[]): EvidenceList => ({
  count: pieces.length,
  slice: (from, to) => pieces.slice(from, to),
});

export const joined = (...lists: EvidenceList[]): EvidenceList => ({
  count: sum(lists, (list) => list.count),
  slice(from, to) {
    let start = 0;
    return lists.flatMap((list) => {
      const [first, last] = [Math.max(0, from - start), Math.min(list.count, to - start)];
      start += list.count;
      return first < last ? list.slice(first, last) : [];
    });
  },
});

/** Those of some lines that a return has, and the first always: its being 0 may be the point. */
export const lineEvidence = (filed: Filed, cited: readonly Line[]): EvidenceList =>
  listed(
    cited
      .filter((line, index) => index === 0 || valueIn(filed, line) !== 0)
      .map((line) => ({
        kind: 'f29-code',
        file: filed.origin.name,
        line: filed.lines[line.code] ?? null,
        period: filed.period,
        code: String(line.code),
        label: line.label,
        value: valueIn(filed, line),
        ...(line.unit !== 'pesos' && { unit: line.unit }),
      })),
  );
