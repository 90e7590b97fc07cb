import type { Period } from '../../../../lib/domain/period.ts';
import type { Rut } from '../../../../lib/domain/rut.ts';
import type { Found } from '../kind.ts';
import type { Annotation, FilingPart } from '../parts.ts';

/** The F29 of one month. A table may hold several taxpayers', or name none. */
export interface Filing {
  rut: Rut | null;
  part: FilingPart;
}

export interface FilingsContent {
  kind: 'filings';
  filings: Filing[];
  /** Null unless the file has that section. */
  annotations: Annotation[] | null;
}

const sole = <Value>(values: Value[]): Value | null => (new Set(values).size === 1 ? (values[0] ?? null) : null);

/** One file's F29s, by taxpayer and month. */
export class Filings {
  private readonly filings = new Map<string, Filing>();

  /** Asking for a month adds it, as not filed until it is given a return. */
  month(rut: Rut | null, period: Period, line: number): FilingPart {
    const key = `${rut} ${period}`;
    const filing: Filing = this.filings.get(key) ?? { rut, part: { kind: 'filing', period, returns: [], line } };
    this.filings.set(key, filing);
    return filing.part;
  }

  all(): Filing[] {
    return [...this.filings.values()].sort(
      (a, b) => Number(a.part.period > b.part.period) - Number(a.part.period < b.part.period),
    );
  }

  found(annotations: Annotation[] | null = null): Found<FilingsContent> {
    const filings = this.all();
    return {
      kind: 'f29',
      rut: sole(filings.flatMap(({ rut }) => rut ?? [])),
      period: sole(filings.map(({ part }) => part.period)),
      documents: filings.reduce((sum, { part }) => sum + part.returns.length, 0),
      content: { kind: 'filings', filings, annotations },
    };
  }
}
