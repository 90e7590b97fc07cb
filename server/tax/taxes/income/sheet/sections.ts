import type { YearColumn } from '../../../../../lib/contracts/year.ts';
import type { Period } from '../../../../../lib/domain/period.ts';
import { type Line, type Terms, valueIn } from '../../../engine/form.ts';
import type { Month } from '../../../facts/month.ts';
import { indexed } from '../../../forms/f22/rates.ts';
import { f29, sums } from '../../../forms/f29/lines.ts';
import { sum } from '../../../rounding.ts';
import { withheldOf } from '../../withholding/facts.ts';
import { hidesReceipts, type PpmPayment } from '../totals.ts';

export interface YearMonth {
  period: Period;
  /** Absent where no record is of this month. */
  facts: Month | undefined;
  /** In thousandths, by the month in which each was paid. */
  factors: { ppm: number; withheld: number };
  ppm: PpmPayment[];
}

export interface ColumnDefinition extends Pick<YearColumn, 'key' | 'title'> {
  of(month: YearMonth): number | null;
  /** Neither adds up over the year. */
  kind?: 'factor' | 'balance';
  /** The title of its total, or of December's balance, where a yearly return takes it. */
  headline?: string;
  /** Left out of a year in which no month has any. */
  rare?: true;
}

type Reader = ColumnDefinition['of'];
type Factor = keyof YearMonth['factors'];

const declared =
  (what: Line | Terms): Reader =>
  ({ facts }) =>
    facts?.declared ? valueIn(facts.declared, what) : null;

const indexedBy =
  (factor: Factor, read: Reader): Reader =>
  (month) => {
    const pesos = read(month);
    return pesos === null ? null : indexed(pesos, month.factors[factor]);
  };

const line = (key: string, title: string, of: Line, rest: Partial<ColumnDefinition> = {}): ColumnDefinition => ({
  key,
  title: `${title} (código ${of.code})`,
  of: declared(of),
  ...rest,
});

const factor = (key: string, of: Factor): ColumnDefinition => ({
  key,
  title: 'Factor',
  kind: 'factor',
  of: ({ factors }) => factors[of] / 1000,
});

const feesWithheld: Reader = ({ facts }) => (facts && withheldOf(facts))?.fees?.withheld ?? null;
const wagesWithheld: Reader = ({ facts }) => (facts && withheldOf(facts))?.payroll?.tax ?? null;

export const SECTIONS: { title: string; note: string; columns: ColumnDefinition[] }[] = [
  {
    title: 'Ventas, compras e IVA',
    note: 'Ventas y compras salen de los registros: netas y exentas, menos las notas de crédito, con el activo fijo. El IVA es el declarado.',
    columns: [
      {
        key: 'sales',
        title: 'Ventas',
        headline: 'Ventas',
        of: ({ facts }) => (facts?.sales && !hidesReceipts(facts) ? facts.sales.netSales : null),
      },
      {
        key: 'purchases',
        title: 'Compras',
        headline: 'Compras',
        of: ({ facts }) => facts?.purchases?.netPurchases ?? null,
      },
      line('debit', 'Débitos', f29.totalDebits),
      {
        key: 'credit',
        title: 'Créditos del mes',
        of: declared({ adds: [f29.totalCredits.code], subtracts: [f29.carriedIn.code] }),
      },
      { key: 'vat', title: 'IVA determinado, con el postergado', of: declared(sums.vatSettled) },
      line('carried', 'Remanente', f29.carriedOut, { kind: 'balance' }),
    ],
  },
  {
    title: 'PPM',
    note:
      'Cada PPM se reajusta desde el mes en que se pagó: el siguiente al período, o el de la presentación si fue tardía. Lo que agregó una rectificatoria, desde el mes de esta. ' +
      'Solo valen los pagados, y Sereno no ve los pagos. No incluye los voluntarios del F50, ni descuenta el crédito por capacitación.',
    columns: [
      line('ppmBase', 'Base', f29.ppmBase),
      { key: 'ppm', title: 'PPM declarado', of: declared(sums.anyPpm) },
      line('training', 'Cubierto con capacitación', f29.trainingCredit, { rare: true }),
      line('trainingLeft', 'Saldo de capacitación', f29.trainingCarriedOut, {
        rare: true,
        kind: 'balance',
        headline: 'Capacitación por usar en el F22 (código 82)',
      }),
      line('buildersLeft', 'Saldo de empresas constructoras', f29.buildersCarriedOut, {
        rare: true,
        kind: 'balance',
        headline: 'Crédito de constructoras por usar en el F22 (código 83)',
      }),
      factor('ppmFactor', 'ppm'),
      {
        key: 'ppmIndexed',
        title: 'PPM reajustado',
        headline: 'PPM reajustado (código 36 del F22)',
        of: ({ facts, ppm }) => (facts?.declared ? sum(ppm, (payment) => payment.indexed) : null),
      },
    ],
  },
  {
    title: 'Honorarios',
    note: 'Para la declaración jurada 1879, que informa lo retenido aunque no se haya declarado. La retención se reajusta desde el mes en que se pagó el honorario, que es el período del F29.',
    columns: [
      {
        key: 'feesGross',
        title: 'Brutos, según las boletas',
        of: ({ facts }) => (facts && withheldOf(facts))?.fees?.gross ?? null,
      },
      { key: 'feesWithheld', title: 'Retenido, según las boletas', of: feesWithheld },
      line('feesDeclared', 'Retención declarada', f29.feesWithheld),
      factor('feesFactor', 'withheld'),
      {
        key: 'feesWithheldIndexed',
        title: 'Según las boletas, reajustada',
        rare: true,
        of: indexedBy('withheld', feesWithheld),
      },
      {
        key: 'feesIndexed',
        title: 'Declarada, reajustada',
        headline: 'Retención de honorarios declarada, reajustada',
        of: indexedBy('withheld', declared(f29.feesWithheld)),
      },
      line('feesLoan', 'Préstamo solidario', f29.feesLoanWithheld, { rare: true }),
      line('directors', 'Directores', f29.directorsWithheld, { rare: true }),
      {
        key: 'directorsIndexed',
        title: 'Directores, reajustada',
        rare: true,
        of: indexedBy('withheld', declared(f29.directorsWithheld)),
      },
    ],
  },
  {
    title: 'Sueldos',
    note: 'Para la declaración jurada 1887, cuyo detalle por trabajador sale del sistema de remuneraciones: Sereno no guarda sueldos.',
    columns: [
      { key: 'wagesWithheld', title: 'Impuesto único, según el libro', of: wagesWithheld },
      line('wagesDeclared', 'Impuesto único declarado', f29.wagesWithheld),
      factor('wagesFactor', 'withheld'),
      {
        key: 'wagesWithheldIndexed',
        title: 'Según el libro, reajustado',
        rare: true,
        of: indexedBy('withheld', wagesWithheld),
      },
      {
        key: 'wagesIndexed',
        title: 'Declarado, reajustado',
        headline: 'Impuesto único declarado, reajustado',
        of: indexedBy('withheld', declared(f29.wagesWithheld)),
      },
      line('wagesLoan', 'Préstamo solidario', f29.wagesLoanWithheld, { rare: true }),
    ],
  },
];
