import type { Content } from 'pdfmake/interfaces.js';
import type { ObligationStatus } from '../../../lib/contracts/obligations.ts';
import { OBLIGATION_LABELS, OBLIGATION_STATE_LABELS, type ObligationState } from '../../../lib/domain/obligations.ts';
import { formatObligationDate } from '../../../lib/views/obligation-lines.ts';
import { clip, heightOf } from '../pdf/printable.ts';
import { dataTable } from '../pdf/table.ts';
import { COLOR } from '../pdf/theme.ts';

const STATE_COLORS: Record<ObligationState, string> = {
  clear: COLOR.green,
  flagged: COLOR.red,
  'not-checked': COLOR.muted,
};

/** The weights add up to the page's width, so they are points. */
const DETAIL = { title: 'Qué se vio, y qué falta', weight: 308 };
const FONT_SIZE = 7.5;
const ROW_PADDING = 5;

const textsOf = ({ summary, toCheck }: ObligationStatus) => [clip(summary, 160), clip(toCheck ?? '', 180)] as const;

export const obligationsHeight = (lines: ObligationStatus[]): number =>
  lines.reduce((sum, line) => sum + heightOf(textsOf(line).join(' '), DETAIL.weight, FONT_SIZE) + ROW_PADDING, 0);

export const obligationsTable = (lines: ObligationStatus[]): Content =>
  dataTable(
    [
      { title: 'Obligación', weight: 68 },
      { title: 'Estado', weight: 74 },
      DETAIL,
      { title: 'Fecha', weight: 66, right: true },
    ],
    lines.map((line) => {
      const [summary, toCheck] = textsOf(line);
      return [
        { text: OBLIGATION_LABELS[line.obligation], bold: true },
        { text: OBLIGATION_STATE_LABELS[line.state], bold: true, color: STATE_COLORS[line.state] },
        { text: [`${summary} `, { text: toCheck, color: COLOR.muted }] },
        { text: formatObligationDate(line), color: COLOR.muted },
      ];
    }),
    { fontSize: FONT_SIZE },
  );
