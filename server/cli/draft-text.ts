import type { Draft } from '../../lib/contracts/draft.ts';
import { formatDateLong } from '../../lib/domain/calendar-date.ts';
import { DRAFT_DISCLAIMER, formatBoxValue, REMARK_KINDS, REMARK_LABELS } from '../../lib/domain/draft-labels.ts';
import { formatPeriod } from '../../lib/domain/period.ts';
import { formatRut } from '../../lib/domain/rut.ts';
import { formsBeside, knownToPay, sectionsInUse } from '../../lib/views/draft-reading.ts';
import { boxText, type DraftReport, filedNotes, remarksOf, stillNeeded } from '../reports/draft/draft-report.ts';
import { formatKnownPesos } from '../reports/narrative/figures.ts';
import { aligned, bulleted, section, wrap } from './terminal-text.ts';

function formLines(draft: Draft): string[] {
  const beside = formsBeside(draft);
  const rows = sectionsInUse(draft).flatMap(({ title, lines }) => [
    [title],
    ...lines.map((line) => {
      const { code, label, unit, count, typed, computed, subtracts, partial } = line;
      const mark =
        typed && (computed === null ? ' (escrito)' : ` (escrito; calculado ${formatBoxValue(unit, computed)})`);
      return [
        `  ${code.padStart(3)}  ${label}${subtracts ? ' (resta)' : ''}${mark ?? (partial ? ' (sin lo que falta)' : '')}`,
        count ? `(${count.code}) ${boxText(count)}` : '',
        boxText(line),
        ...beside.map(({ codes: { [code]: stated } }) => (stated === undefined ? '' : formatBoxValue(unit, stated))),
      ];
    }),
  ]);
  return aligned([['', 'Cantidad', 'Borrador', ...beside.map(({ title }) => title)], ...rows]);
}

/** The draft as a report for a terminal. */
export function draftText({ draft, name }: DraftReport): string {
  const { rut, period, dueOn, complete } = draft;
  const lines = [
    ...wrap([name, `RUT ${formatRut(rut)}`, `borrador del F29 de ${formatPeriod(period)}`].filter(Boolean).join(' · ')),
    `Total a pagar: ${formatKnownPesos(knownToPay(draft))} · vence el ${formatDateLong(dueOn)} · ${complete ? 'completo' : 'INCOMPLETO'}`,
    ...section('Falta para completarlo', bulleted(stillNeeded(draft))),
    ...(draft.unknown.length > 0 ? ['  Un código se escribe con --set CÓDIGO=VALOR, también si es 0.'] : []),
    ...section('El F29 presentado', bulleted(filedNotes(draft))),
    ...section('Formulario 29', formLines(draft)),
    ...REMARK_KINDS.flatMap((kind) => section(REMARK_LABELS[kind], bulleted(remarksOf(draft, kind)))),
    '',
    ...wrap(DRAFT_DISCLAIMER),
  ];
  return `${lines.join('\n')}\n`;
}
