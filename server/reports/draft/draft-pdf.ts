import type { Content, TableCell } from 'pdfmake/interfaces.js';
import type { Draft, DraftLine } from '../../../lib/contracts/draft.ts';
import { formatDate } from '../../../lib/domain/calendar-date.ts';
import { DRAFT_DISCLAIMER, formatBoxValue, REMARK_KINDS, REMARK_LABELS } from '../../../lib/domain/draft-labels.ts';
import { formatPeriod } from '../../../lib/domain/period.ts';
import { formatPesos } from '../../../lib/domain/pesos.ts';
import { formatRut } from '../../../lib/domain/rut.ts';
import { formsBeside, knownToPay, sectionsInUse } from '../../../lib/views/draft-reading.ts';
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
import { boxText, type DraftReport, filedNotes, originOf, remarksOf, stillNeeded } from './draft-report.ts';

function figures(draft: Draft): Content {
  const { complete, dueOn, carriedForward, filed } = draft;
  const ifKnown = (pesos: number) => (knownToPay(draft) === null ? 'Sin datos' : formatPesos(pesos));
  return keyFigures([
    {
      title: 'Total a pagar',
      value: ifKnown(draft.toPay),
      caption: complete ? 'Código 91. El borrador está completo.' : 'Borrador incompleto: no incluye lo que falta.',
      ...(complete ? {} : { color: COLOR.amber }),
    },
    {
      title: 'Vencimiento',
      value: formatDate(dueOn),
      caption: filed ? 'Ya fue presentado.' : 'Para declarar y pagar sin recargos.',
    },
    { title: 'Remanente', value: ifKnown(carriedForward), caption: 'Código 77, para el mes siguiente.' },
  ]);
}

function formTables(draft: Draft): Content[] {
  const beside = formsBeside(draft);
  const columnsOf = (section: string) => [
    { title: 'Código', weight: 34 },
    { title: section, weight: 270 },
    { title: 'Cantidad', weight: 60, right: true },
    { title: 'Borrador', weight: 72, right: true },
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
  return sectionsInUse(draft).map(({ title, lines }) =>
    dataTable(columnsOf(title), lines.map(cellsOf), { padding: 2.5 }),
  );
}

export function draftPdf(original: DraftReport): Promise<Uint8Array> {
  const { draft, name, sample } = withPrintableTexts(original);
  const rut = `RUT ${formatRut(draft.rut)}`;
  const title = `Borrador del F29 de ${formatPeriod(draft.period)}`;
  return renderPdf(`${title}, ${rut}`, {
    content: [
      masthead(title, name ? clip(name, 120) : rut, `${rut} · Preparado el ${formatDate(draft.asOf)}`),
      sample ? callout(SAMPLE_LABEL) : [],
      figures(draft),
      ...titledList('Falta para completarlo', stillNeeded(draft)),
      ...titledList('El F29 presentado', filedNotes(draft)),
      ...formTables(draft),
      ...REMARK_KINDS.flatMap((kind) => titledList(REMARK_LABELS[kind], remarksOf(draft, kind))),
      closingNote(DRAFT_DISCLAIMER),
    ],
    footer: pageFooter(`${title}, ${rut}`),
    pageBreakBefore: breakBeforeLowHeading,
  });
}
