import type { Assessment } from '../contracts/assessment.ts';
import type { ReturnMonth, ReturnsSummary } from '../contracts/returns-summary.ts';
import { formatDate } from '../domain/calendar-date.ts';
import { formatPeriod, formatPeriodRuns, formatPeriodShort } from '../domain/period.ts';
import { formatCount, formatInteger, formatPesos } from '../domain/pesos.ts';
import { periodCell, pesosColumn, type Table, table } from './model.ts';

const FILING_LABELS: Record<ReturnMonth['filing'], string> = {
  'on-time': 'A tiempo',
  late: 'Con atraso',
  undated: 'Plazo sin verificar',
  missing: 'No presentado',
  unknown: 'Sin datos',
};

const RETURN_AMOUNTS = [
  ['sales', 'Ventas'],
  ['vatDue', 'IVA a pagar'],
  ['postponed', 'IVA postergado'],
  ['carriedIn', 'Remanente anterior'],
  ['carriedOut', 'Remanente siguiente'],
] as const;

export const NOTHING_COMPARED =
  'No se comparó ningún registro de compras o ventas: son cifras declaradas, y no permiten descartar una deuda.';

/** The summary of an assessment that has returns, and no register to compare any of them with. */
export const returnsAlone = ({ returns, coverage }: Assessment): ReturnsSummary | null =>
  coverage.some(({ f29, sales, purchases }) => f29 !== 'unknown' && (sales || purchases)) ? null : returns;

const withFiling = ({ months }: ReturnsSummary, ...states: ReturnMonth['filing'][]) =>
  months.filter(({ filing }) => states.includes(filing));

export const filedCount = (summary: ReturnsSummary): number => withFiling(summary, 'on-time', 'late', 'undated').length;

const periodsOf = (months: ReturnMonth[]) =>
  formatPeriodRuns(
    months.map(({ period }) => period),
    formatPeriodShort,
  );

/** `20 F29 presentados: 19 a tiempo, 1 con atraso`. */
export function describePunctuality(summary: ReturnsSummary): string {
  const counts = (['on-time', 'late', 'undated'] as const).flatMap((filing) => {
    const { length } = withFiling(summary, filing);
    const label = filing === 'undated' ? 'con el plazo sin verificar' : FILING_LABELS[filing].toLowerCase();
    return length > 0 ? `${formatInteger(length)} ${label}` : [];
  });
  return `${formatCount(filedCount(summary), 'F29 presentado', 'F29 presentados')}: ${counts.join(', ')}`;
}

function describeFilings(summary: ReturnsSummary): string {
  const gaps = (['missing', 'unknown'] as const).flatMap((filing) => {
    const months = withFiling(summary, filing);
    return months.length > 0 ? `${FILING_LABELS[filing]}: ${periodsOf(months)}.` : [];
  });
  return [`${describePunctuality(summary)}.`, ...gaps].join(' ');
}

function describeTrend({ trend }: ReturnsSummary): string {
  if (!trend || trend.earlier <= 0) return 'No hay con qué medir su tendencia.';
  const percent = Math.round((100 * (trend.latest - trend.earlier)) / trend.earlier);
  const move =
    percent === 0 ? 'se mantienen' : `${percent > 0 ? 'suben' : 'bajan'} ${formatInteger(Math.abs(percent))}%`;
  const against =
    trend.against === 'year-before' ? 'los mismos meses del año anterior' : `los ${trend.months} anteriores`;
  return `En los últimos ${trend.months} meses ${move} frente a ${against}.`;
}

function describeSales(summary: ReturnsSummary): string {
  const known = summary.months.filter(({ sales }) => sales !== null).slice(-12);
  if (known.length === 0) return 'Ningún F29 se pudo leer con certeza.';
  const total = formatPesos(known.reduce((sum, { sales }) => sum + (sales ?? 0), 0));
  const basis = summary.salesFrom === 'ppm-base' ? 'según la base del PPM' : 'estimadas desde el débito y las exentas';
  return `${total} en ${formatCount(known.length, 'mes', 'meses')} (${periodsOf(known)}), ${basis}, sin reajustar. ${describeTrend(summary)}`;
}

function describePostponed({ months }: ReturnsSummary): string {
  const postponing = months.filter(({ postponed }) => postponed);
  if (postponing.length === 0) return 'No postergó el IVA.';
  const total = formatPesos(postponing.reduce((sum, { postponed }) => sum + (postponed ?? 0), 0));
  return `${total} en ${formatCount(postponing.length, 'mes', 'meses')}. Ningún F29 muestra si se pagó.`;
}

function describeCarried({ months }: ReturnsSummary): string {
  const carrying = months.filter(({ carriedOut }) => carriedOut);
  const last = months.findLast(({ carriedOut }) => carriedOut !== null);
  if (!last || carrying.length === 0) return 'Ningún mes dejó remanente.';
  return `${formatCount(carrying.length, 'mes dejó', 'meses dejaron')} remanente. Al cierre de ${formatPeriod(last.period)}: ${formatPesos(last.carriedOut ?? 0)}.`;
}

function describeAnnotations({ annotations }: ReturnsSummary): string {
  if (!annotations) return 'No se vieron: vienen en la Carpeta Tributaria.';
  const quoted = annotations.map(({ date, text }) => `«${text}»${date ? ` (${formatDate(date)})` : ''}`);
  return quoted.length > 0 ? `${quoted.join('; ')}.` : 'El SII no informa ninguna.';
}

/** What the returns show, one topic a line. */
export const describeReturns = (summary: ReturnsSummary): [topic: string, text: string][] => [
  ['Declaraciones', describeFilings(summary)],
  ['Ventas', describeSales(summary)],
  ['IVA postergado', describePostponed(summary)],
  ['Remanente', describeCarried(summary)],
  ['Anotaciones', describeAnnotations(summary)],
];

export const returnsTable = (months: readonly ReturnMonth[]): Table =>
  table('Cifras de cada F29', months, [
    { title: 'Período', width: 10, cell: ({ period }) => periodCell(period) },
    {
      title: 'Presentación',
      width: 24,
      cell: ({ filing, filedOn }) => ({
        text: [FILING_LABELS[filing], filedOn && formatDate(filedOn)].filter(Boolean).join(', '),
        tone: (filing === 'late' || filing === 'missing') && 'bad',
      }),
    },
    ...RETURN_AMOUNTS.map(([amount, title]) => pesosColumn(title, (month: ReturnMonth) => month[amount], 'Sin datos')),
  ]);
