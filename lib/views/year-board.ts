import type { YearSummary } from '../contracts/year.ts';
import type { YearClient } from '../contracts/year-board.ts';
import { formatPeriodRuns, formatPeriodShort, type Period } from '../domain/period.ts';
import { formatInteger, formatPesos } from '../domain/pesos.ts';

export function describeBalance(balance: number | null): string {
  if (balance === null) return 'un monto sin calcular';
  return balance < 0 ? `${formatPesos(-balance)} de devolución` : `${formatPesos(balance)} por pagar`;
}

/** What needs a second look in a client's row. */
export const yearWarnings = ({ summary, ticks }: YearClient): string[] =>
  [
    summary?.filed?.observed && 'El SII observó su F22.',
    summary?.filed?.toPay === null && 'Su F22 no cuadra: está en duda.',
    summary?.billed && `El SII cobra ${formatPesos(summary.billed)} de este F22 en un giro vencido.`,
    ...ticks.map(({ changed }) => changed),
  ].flatMap((warning) => warning || []);

const rate = (percent: number): string => `${String(percent).replace('.', ',')}%`;

const months = (what: string, periods: Period[]): string[] =>
  periods.length > 0 ? [`${what}: ${formatPeriodRuns(periods, formatPeriodShort)}.`] : [];

interface JanuaryItem {
  key: string;
  label: string;
  /** What to say of a client that it counts; empty for any other. */
  says(summary: YearSummary): string;
  /** The records cannot tell for this client. */
  unknown(summary: YearSummary): boolean;
}

/** What a firm looks at over its portfolio when a year ends. */
export const JANUARY_LIST: JanuaryItem[] = [
  {
    key: 'ppm',
    label: 'Cambian su tasa de PPM',
    says: ({ ppmRate }) =>
      ppmRate && ppmRate.next !== ppmRate.last
        ? `En enero su PPM pasa de ${rate(ppmRate.last)} a ${rate(ppmRate.next)}.`
        : '',
    unknown: ({ regime, limit, ppmRate }) => !regime || (limit !== null && !ppmRate),
  },
  {
    key: 'limite',
    label: 'Cerca de un límite Pro Pyme, o sobre él',
    says({ limit }) {
      if (limit?.state !== 'near' && limit?.state !== 'past') return '';
      const figures = `${formatInteger(limit.uf)} UF en el año (máximo 85.000) y ${formatInteger(limit.averageUf)} de promedio (75.000)`;
      return `${limit.state === 'past' ? 'Sobre' : 'Cerca de'} un límite Pro Pyme: ${limit.projected ? 'al ritmo de los meses a la vista, ' : ''}${figures}, sin contar empresas relacionadas.`;
    },
    unknown: ({ regime, limit }) => !regime || limit?.state === 'unknown',
  },
  {
    key: 'f29',
    label: 'Con un F29 sin presentar o sin pagar',
    says: ({ f29 }) =>
      [...months('F29 sin presentar', f29.missing), ...months('F29 sin pago confirmado', f29.unpaid)].join(' '),
    unknown: ({ f29 }) => f29.unknown.length > 0 && f29.missing.length + f29.unpaid.length === 0,
  },
];
