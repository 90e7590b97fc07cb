import type { Period } from '../../../../lib/domain/period.ts';

/** What one month's Libro de Remuneraciones withheld. No pay is kept, even summed: with one worker the sum would be theirs. */
export interface PayrollPart {
  kind: 'payroll';
  period: Period;
  workers: number;
  /** Impuesto único, on wages, severance and earlier periods, and any extra that a worker asked for. */
  tax: number;
  /** The 3% that repays the préstamo solidario. */
  loan: number;
  /** Any makes the book partial. */
  unreadableRows: number;
}
