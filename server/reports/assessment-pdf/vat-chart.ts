import type { Content } from 'pdfmake/interfaces.js';
import type { Assessment } from '../../../lib/contracts/assessment.ts';
import type { Area } from '../../../lib/domain/finding-labels.ts';
import { isOpen } from '../../../lib/domain/open-finding.ts';
import { formatPeriodShort, type Period, periodMonth } from '../../../lib/domain/period.ts';
import { formatDecimal, formatPesos } from '../../../lib/domain/pesos.ts';
import { footnote } from '../pdf/blocks.ts';
import { COLOR, CONTENT_WIDTH } from '../pdf/theme.ts';

interface Pair {
  period: Period;
  registered: number | null;
  declared: number | null;
  flagged: boolean;
}

const MOST_MONTHS = 36;
const PLOT = { left: 46, top: 20, height: 108 };
const HEIGHT = PLOT.top + PLOT.height + 26;
const MILLION = 1_000_000;

const text = (x: number, y: number, words: string, anchor = 'middle', color: string = COLOR.muted, size = 6.5) =>
  `<text x="${x}" y="${y}" font-size="${size}" text-anchor="${anchor}" fill="${color}">${words}</text>`;

const box = (x: number, y: number, width: number, height: number, color: string) =>
  `<rect x="${x}" y="${y}" width="${width}" height="${height}" fill="${color}"/>`;

/** Round values that span the data and zero, in three to five steps. */
function ticksOf(values: number[]): number[] {
  const [least, most] = [Math.min(0, ...values), Math.max(4, ...values)];
  const rough = (most - least) / 4;
  const magnitude = 10 ** Math.floor(Math.log10(rough));
  const step = ([1, 2, 5].find((factor) => factor * magnitude >= rough) ?? 10) * magnitude;
  const first = Math.floor(least / step);
  return Array.from({ length: Math.ceil(most / step) - first + 1 }, (_, index) => (first + index) * step);
}

/** Each entry with its width, from the right edge leftwards. */
const LEGEND = [
  ['F29 con hallazgo', COLOR.red, 72],
  ['F29', COLOR.brand, 32],
  ['Registro', COLOR.soft, 46],
] as const;

function legend(anyFlagged: boolean): string[] {
  let x = CONTENT_WIDTH + 8;
  return LEGEND.slice(anyFlagged ? 0 : 1).map(([name, color, width]) => {
    x -= width;
    return box(x, 3, 6, 6, color) + text(x + 9, 8.5, name, 'start', COLOR.ink, 7);
  });
}

function panel(title: string, pairs: Pair[]): Content {
  const ticks = ticksOf(pairs.flatMap((pair) => [pair.registered ?? 0, pair.declared ?? 0]));
  const [least = 0, second = 1] = ticks;
  const most = ticks.at(-1) ?? 1;
  const inMillions = most >= 2 * MILLION;
  const y = (value: number) => PLOT.top + ((most - value) / (most - least)) * PLOT.height;
  const slot = (CONTENT_WIDTH - PLOT.left) / pairs.length;
  const barWidth = Math.min(16, slot * 0.36);
  const bottom = PLOT.top + PLOT.height;
  const bar = (x: number, value: number | null, color: string) =>
    value === null
      ? text(x + barWidth / 2, y(0) - 2, '?', 'middle', COLOR.muted, 7)
      : box(x, Math.min(y(value), y(0)), barWidth, Math.max(0.6, Math.abs(y(value) - y(0))), color);

  const axis = ticks.map(
    (tick) =>
      box(PLOT.left, y(tick), CONTENT_WIDTH - PLOT.left, 0.4, tick === 0 ? COLOR.muted : COLOR.rule) +
      text(
        PLOT.left - 5,
        y(tick) + 2.3,
        inMillions ? formatDecimal(tick / MILLION, second - least < MILLION ? 1 : 0) : formatPesos(tick),
        'end',
      ),
  );
  const bars = pairs.map(({ period, registered, declared, flagged }, index) => {
    const centre = PLOT.left + slot * (index + 0.5);
    const [month = '', year = ''] = formatPeriodShort(period).split(' ');
    return (
      bar(centre - barWidth - 0.3, registered, COLOR.soft) +
      bar(centre + 0.3, declared, flagged ? COLOR.red : COLOR.brand) +
      text(centre, bottom + 10, month, 'middle', COLOR.muted, slot < 16 ? 5.5 : 6.5) +
      (index === 0 || periodMonth(period) === 1
        ? text(centre, bottom + 18, year, 'middle', COLOR.ink, slot < 16 ? 5.5 : 6.5)
        : '')
    );
  });
  const heading = text(0, 9, `${title}, en ${inMillions ? 'millones de ' : ''}pesos`, 'start', COLOR.deep, 9);
  return {
    svg: `<svg width="${CONTENT_WIDTH}" height="${HEIGHT}" xmlns="http://www.w3.org/2000/svg">${[heading, ...legend(pairs.some((pair) => pair.flagged)), ...axis, ...bars].join('')}</svg>`,
    margin: [0, 0, 0, 4],
  };
}

/** Register against F29 by month, as vectors. Nothing where no month has a figure. */
export function vatChart({ months, findings }: Assessment): Content[] {
  const shown = months.slice(-MOST_MONTHS);
  const panelOf = (title: string, side: 'Debit' | 'Credit', area: Area) => {
    const flagged = new Set(
      findings
        .filter((finding) => finding.area === area && finding.class !== 'signal' && isOpen(finding))
        .map((finding) => finding.period),
    );
    const againstTheTreasury = side === 'Debit' ? 1 : -1;
    const pairs = shown.map((month) => ({
      period: month.period,
      registered: month[`registered${side}`],
      declared: month[`declared${side}`],
      flagged:
        flagged.has(month.period) &&
        againstTheTreasury * ((month[`registered${side}`] ?? 0) - (month[`declared${side}`] ?? 0)) > 0,
    }));
    return pairs.some((pair) => pair.registered !== null || pair.declared !== null) ? [panel(title, pairs)] : [];
  };
  const panels = [
    ...panelOf('Débito fiscal', 'Debit', 'debito-fiscal'),
    ...panelOf('Crédito fiscal', 'Credit', 'credito-fiscal'),
  ];
  if (panels.length === 0) return [];
  const notes = [
    'No toda diferencia es una falta: el crédito puede usarse hasta dos meses después.',
    shown.some((month) => Object.values(month).includes(null)) && 'Un «?» es una cifra que no se tiene.',
    months.length > shown.length && `Se muestran los últimos ${MOST_MONTHS} de ${months.length} períodos.`,
  ];
  return [...panels, footnote(notes.filter(Boolean).join(' '))];
}
