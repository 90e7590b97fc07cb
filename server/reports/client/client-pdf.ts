import type { Content } from 'pdfmake/interfaces.js';
import type { Firm } from '../../../lib/contracts/workspace.ts';
import { type CalendarDate, formatDateLong } from '../../../lib/domain/calendar-date.ts';
import { formatRut } from '../../../lib/domain/rut.ts';
import { SAMPLE_LABEL } from '../../../lib/views/model.ts';
import { callout, pageFooter, rule } from '../pdf/blocks.ts';
import { draw } from '../pdf/draw.ts';
import { clipToWidth, withPrintableTexts } from '../pdf/printable.ts';
import { renderPdf } from '../pdf/render.ts';
import { COLOR, CONTENT_WIDTH } from '../pdf/theme.ts';
import { type ClientReport, clientLetter } from './client-report.ts';

export interface Letterhead {
  firm: Firm;
  preparedBy: string;
  date: CalendarDate;
}

const SIGNATURE_WIDTH = 220;

const letterhead = ({ firm: { name, logo }, date }: Letterhead): Content => ({
  columnGap: 16,
  columns: [
    ...(logo ? [{ image: logo, fit: [150, 48] as [number, number], width: 150 }] : []),
    {
      width: CONTENT_WIDTH - (logo ? 166 : 0),
      alignment: 'right',
      stack: [
        { text: name ?? '', bold: true, fontSize: 12, color: COLOR.deep },
        { text: formatDateLong(date), color: COLOR.muted },
      ],
    },
  ],
  margin: [0, -16, 0, 8],
});

const signature = (role: string, ...lines: (string | null)[]) => ({
  width: SIGNATURE_WIDTH,
  stack: [
    rule(SIGNATURE_WIDTH, COLOR.ink),
    { text: role, fontSize: 7.5, color: COLOR.muted, margin: [0, 4, 0, 0] } satisfies Content,
    ...lines.filter((line) => line !== null),
  ],
});

/** For the taxpayer: no file names, line numbers or instructions for the analyst. */
export function clientPdf(original: ClientReport & Letterhead): Promise<Uint8Array> {
  const report = withPrintableTexts(original);
  const { assessment, firm, preparedBy } = report;
  const rut = `RUT ${formatRut(assessment.rut)}`;
  const facts = [report.name && rut, `Revisión del ${formatDateLong(assessment.asOf)}`, `Preparado por ${preparedBy}`];
  const { headline, body, closing } = clientLetter(report);
  return renderPdf(`Informe de situación tributaria, ${rut}`, {
    content: [
      letterhead(report),
      rule(CONTENT_WIDTH, COLOR.deep, 1),
      { text: 'Informe de situación tributaria', color: COLOR.brand, bold: true, margin: [0, 16, 0, 2] },
      { text: report.name ?? rut, fontSize: (report.name?.length ?? 0) > 45 ? 14 : 20, lineHeight: 1.1 },
      { text: facts.filter(Boolean).join(' · '), color: COLOR.muted, margin: [0, 2, 0, 14] },
      report.sample ? callout(`${SAMPLE_LABEL}.`) : [],
      report.currency ? callout(report.currency) : [],
      { text: headline, bold: true, fontSize: 14, color: COLOR.deep, margin: [0, 0, 0, 4] },
      ...draw(body),
      // The signatures never stand alone on a page.
      {
        unbreakable: true,
        stack: [
          ...draw(closing),
          {
            columnGap: CONTENT_WIDTH - 2 * SIGNATURE_WIDTH,
            columns: [
              signature('Preparado por', preparedBy, firm.name),
              signature('Recibido por: nombre, firma y fecha'),
            ],
            margin: [0, 44, 0, 0],
          },
        ],
      },
    ],
    footer: pageFooter(`${clipToWidth(report.name ?? rut, 30)} · Este informe no es un documento del SII.`),
  });
}
