import type { Content } from 'pdfmake/interfaces.js';
import type { Assessment } from '../../../lib/contracts/assessment.ts';
import type { ReturnsSummary } from '../../../lib/contracts/returns-summary.ts';
import { formatDate } from '../../../lib/domain/calendar-date.ts';
import { formatPeriodShort } from '../../../lib/domain/period.ts';
import { formatPesos } from '../../../lib/domain/pesos.ts';
import {
  describeReturns,
  FILING_LABELS,
  NOTHING_COMPARED,
  RETURN_AMOUNTS,
  returnsAlone,
} from '../../../lib/views/returns-wording.ts';
import { paragraph } from '../pdf/blocks.ts';
import { clip } from '../pdf/printable.ts';
import { dataTable } from '../pdf/table.ts';
import { COLOR } from '../pdf/theme.ts';

const MOST_MONTHS = 72;

const factsTable = (facts: [string, string][], most: number): Content =>
  dataTable(
    [
      { title: 'Lo que declaró', weight: 68 },
      { title: '', weight: 448 },
    ],
    facts.map(([topic, text]) => [{ text: topic, bold: true }, clip(text, most)]),
    { fontSize: 7.5 },
  );

/** On the first page, in place of an exposure that is unknown. The conclusion there already counts the returns. */
export const returnsInBrief = (summary: ReturnsSummary): Content => factsTable(describeReturns(summary).slice(1), 230);

/** Nothing where every return was compared with its registers. */
export function returnsSection(assessment: Assessment): Content[] {
  const { returns, coverage } = assessment;
  if (!returns || coverage.every(({ f29, reconciled }) => f29 !== 'filed' || reconciled)) return [];
  return [
    paragraph(returnsAlone(assessment) ? NOTHING_COMPARED : 'Lo que dicen los F29 por sí solos, sin sus registros.'),
    factsTable(describeReturns(returns), 2000),
    dataTable(
      [
        { title: 'Período', weight: 6 },
        { title: 'Presentación', weight: 15 },
        ...RETURN_AMOUNTS.map(([, title]) => ({ title, weight: 10, right: true })),
      ],
      returns.months.slice(-MOST_MONTHS).map((month) => [
        formatPeriodShort(month.period),
        {
          text: [FILING_LABELS[month.filing], month.filedOn && formatDate(month.filedOn)].filter(Boolean).join(', '),
          color: month.filing === 'late' || month.filing === 'missing' ? COLOR.red : COLOR.ink,
        },
        ...RETURN_AMOUNTS.map(([amount]) => (month[amount] === null ? 'Sin datos' : formatPesos(month[amount]))),
      ]),
      { fontSize: 7.5 },
    ),
  ];
}
