import type { Content, TableCell } from 'pdfmake/interfaces.js';
import type { DraftLine } from '../../../lib/contracts/draft.ts';
import { formatDate } from '../../../lib/domain/calendar-date.ts';
import { formatBoxValue } from '../../../lib/domain/draft-labels.ts';
import { formatPesos } from '../../../lib/domain/pesos.ts';
import { formatRut } from '../../../lib/domain/rut.ts';
import {
  boxText,
  type DraftReport,
  type DraftView,
  originOf,
  remarksByKind,
  sectionsInUse,
} from '../../../lib/views/draft-reading.ts';
import { SAMPLE_LABEL } from '../narrative/caveats.ts';
import {
  breakBeforeLowHeading,
  callout,
  closingNote,
  keyFigures,
  masthead,
  pageFooter,
  titledList,
} from '../pdf/blocks.ts';
import { clip, withPrintableTexts } from '../pdf/printable.ts';
import { renderPdf } from '../pdf/render.ts';
import { dataTable } from '../pdf/table.ts';
import { COLOR } from '../pdf/theme.ts';

const figures = ({ draft, results }: DraftView): Content =>
  keyFigures([
    ...results.map(({ title, pesos, caption }) => ({
      title,
      value: pesos === null ? 'Sin datos' : formatPesos(pesos),
      caption,
      ...(draft.complete ? {} : { color: COLOR.amber }),
    })),
    { title: 'Vencimiento', value: formatDate(draft.dueOn), caption: 'Para declarar y pagar sin recargos.' },
  ]);

function formTables(view: DraftView): Content[] {
  const { beside, column } = view;
  const columnsOf = (section: string) => [
    { title: 'Código', weight: 34 },
    { title: section, weight: 270 },
    { title: 'Cantidad', weight: 60, right: true },
    { title: column, weight: 72, right: true },
    ...beside.map(({ title }) => ({ title, weight: 68, right: true })),
  ];
  const cellsOf = (line: DraftLine): TableCell[] => {
    const { code, label, unit, count, total: bold, subtracts, value } = line;
    const origin = { text: originOf(line), fontSize: 6.5, color: COLOR.muted };
    return [
      { text: code, bold },
      { stack: [{ text: subtracts ? `${label} (resta)` : label, bold }, origin] },
      count ? { text: [{ text: `(${count.code})  `, fontSize: 6.5, color: COLOR.muted }, boxText(count)] } : '',
      { text: boxText(line), bold, color: value === null ? COLOR.amber : COLOR.ink },
      ...beside.map(({ codes: { [code]: stated } }) =>
        stated === undefined
          ? ''
          : { text: formatBoxValue(unit, stated), color: stated === value ? COLOR.muted : COLOR.amber },
      ),
    ];
  };
  return sectionsInUse(view).map(({ title, lines }) =>
    dataTable(columnsOf(title), lines.map(cellsOf), { padding: 2.5 }),
  );
}

export function draftPdf(original: DraftReport): Promise<Uint8Array> {
  const view = withPrintableTexts(original);
  const { draft, title, name, sample } = view;
  const rut = `RUT ${formatRut(draft.rut)}`;
  return renderPdf(`${title}, ${rut}`, {
    content: [
      masthead(title, name ? clip(name, 120) : rut, `${rut} · Preparado el ${formatDate(draft.asOf)}`),
      sample ? callout(SAMPLE_LABEL) : [],
      figures(view),
      ...view.notes.flatMap(({ title, items }) => titledList(title, items)),
      ...formTables(view),
      ...remarksByKind(draft).flatMap(({ title, items }) => titledList(title, items)),
      closingNote(view.disclaimer),
    ],
    footer: pageFooter(`${title}, ${rut}`),
    pageBreakBefore: breakBeforeLowHeading,
  });
}
