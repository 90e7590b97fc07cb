import { isYear, type Period } from '../../../../lib/domain/period.ts';
import type { Rut } from '../../../../lib/domain/rut.ts';
import type { Found } from '../kind.ts';
import type { Annotation, FilingPart } from '../parts.ts';

/** The return of one period. A table may hold several taxpayers', or name none. */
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

/** One file's returns, by taxpayer and period. */
export class Filings {
  private readonly filings = new Map<string, Filing>();

  /** Asking for a period adds it, as not filed until it is given a return. */
  of(rut: Rut | null, period: Period, line: number): FilingPart {
    const key = `${rut} ${period}`;
    const kind = isYear(period) ? 'f22' : 'filing';
    const filing: Filing = this.filings.get(key) ?? { rut, part: { kind, period, returns: [], line } };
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
    const months = filings.filter(({ part }) => part.kind === 'filing');
    return {
      kind: months.length === 0 && filings.length > 0 ? 'f22' : 'f29',
      rut: sole(filings.flatMap(({ rut }) => rut ?? [])),
      period: sole(months.map(({ part }) => part.period)),
      documents: filings.reduce((sum, { part }) => sum + part.returns.length, 0),
      content: { kind: 'filings', filings, annotations },
    };
  }
}
