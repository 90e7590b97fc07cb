import { formatDateLong } from '../../lib/domain/calendar-date.ts';
import { formatBoxValue } from '../../lib/domain/draft-labels.ts';
import { formatRut } from '../../lib/domain/rut.ts';
import { boxText, type DraftReport, remarksByKind, sectionsInUse } from '../../lib/views/draft-reading.ts';
import { formatKnownPesos } from '../reports/narrative/figures.ts';
import { aligned, bulleted, section, wrap } from './terminal-text.ts';

function formLines(report: DraftReport): string[] {
  const { beside, column } = report;
  const rows = sectionsInUse(report).flatMap(({ title, lines }) => [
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
  return aligned([['', 'Cantidad', column, ...beside.map(({ title }) => title)], ...rows]);
}

/** The draft as a report for a terminal. */
export function draftText(report: DraftReport): string {
  const { draft, title, name, results, notes } = report;
  const listed = ({ title, items }: (typeof notes)[number]) => section(title, bulleted(items));
  const lines = [
    ...wrap([name, `RUT ${formatRut(draft.rut)}`, title].filter(Boolean).join(' · ')),
    results.map(({ title, pesos }) => `${title}: ${formatKnownPesos(pesos)}`).join(' · '),
    `Vence el ${formatDateLong(draft.dueOn)} · ${draft.complete ? 'completo' : 'INCOMPLETO'}`,
    ...notes.flatMap(listed),
    ...(draft.unknown.length > 0 ? ['', 'Un código se escribe con --set CÓDIGO=VALOR, también si es 0.'] : []),
    ...section(`Formulario ${report.form}`, formLines(report)),
    ...remarksByKind(draft).flatMap(listed),
    '',
    ...wrap(report.disclaimer),
  ];
  return `${lines.join('\n')}\n`;
}
