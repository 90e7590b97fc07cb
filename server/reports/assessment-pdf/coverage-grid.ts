import type { Content, TableCell } from 'pdfmake/interfaces.js';
import type { PeriodCoverage } from '../../../lib/contracts/assessment.ts';
import { MONTH_NAMES, periodYear, toPeriod } from '../../../lib/domain/period.ts';
import { footnote, padded } from '../pdf/blocks.ts';
import { COLOR, CONTENT_WIDTH } from '../pdf/theme.ts';

const GRID_GAP = 2;

function monthCell(month: PeriodCoverage | undefined): TableCell {
  if (!month) return { text: '', fillColor: COLOR.tint };
  if (month.f29 === 'missing') return { text: 'Sin F29', fillColor: COLOR.redTint, color: COLOR.red, bold: true };
  if (month.reconciled) return { text: 'Comparado', fillColor: COLOR.brand, color: COLOR.white };
  const lacking = [!month.sales && 'V', !month.purchases && 'C', month.f29 === 'unknown' && 'F'].filter(Boolean);
  return {
    text: lacking.length > 0 ? `Falta ${lacking.join('')}` : 'En duda',
    fillColor: COLOR.amberTint,
    color: COLOR.amber,
    bold: true,
  };
}

export function coverageGrid(coverage: readonly PeriodCoverage[]): Content[] {
  if (coverage.length === 0) return [];
  const byPeriod = new Map(coverage.map((month) => [month.period, month]));
  const years = [...new Set(coverage.map((month) => periodYear(month.period)))];
  const header = ['', ...MONTH_NAMES.map((name) => ({ text: name.slice(0, 3), color: COLOR.muted }))];
  const rows = years.map((year) => [
    { text: String(year), bold: true },
    ...MONTH_NAMES.map((_, index) => monthCell(byPeriod.get(toPeriod(year, index + 1)))),
  ]);
  return [
    {
      table: {
        headerRows: 1,
        widths: [24, ...MONTH_NAMES.map(() => (CONTENT_WIDTH - 24 - 14 * GRID_GAP) / 12)],
        body: [header, ...rows],
      },
      layout: {
        ...padded(0, 4, 3),
        hLineWidth: () => GRID_GAP,
        vLineWidth: () => GRID_GAP,
        hLineColor: () => COLOR.white,
        vLineColor: () => COLOR.white,
      },
      alignment: 'center',
      fontSize: 6.8,
      margin: [0, 0, 0, 4],
    },
    footnote(
      'Comparado: los registros se compararon con el F29. Sin F29: consta que no se presentó. Falta V, C o F: no se tiene completo el registro de ventas, el de compras o el F29.',
    ),
  ];
}
