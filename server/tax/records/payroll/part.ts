import type { Period } from '../../../../lib/domain/period.ts';

/** What one month's Libro de Remuneraciones withheld. No worker's pay is kept. */
export interface PayrollPart {
  kind: 'payroll';
  period: Period;
  workers: number;
  /** Impuesto único, on wages and severance, with the month's recalculation and any extra that a worker asked for. */
  tax: number;
  /** The 3% that repays the préstamo solidario. */
  loan: number;
  /** All pay and the employer's contributions. Null without either column, and with one worker, whose pay it would be. */
  cost: number | null;
  /** Any makes the book partial. */
  unreadableRows: number;
}
