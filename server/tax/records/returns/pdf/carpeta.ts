import type { CalendarDate } from '../../../../../lib/domain/calendar-date.ts';
import type { Rut } from '../../../../../lib/domain/rut.ts';
import type { TaxpayerProfile } from '../../../../../lib/domain/taxpayer-profile.ts';
import { cellsOf, type TextLine, textOf } from '../../../formats/pdf/text-lines.ts';
import type { ProblemLog } from '../../../formats/problems.ts';
import type { Annotation } from '../../parts.ts';
import { dateIn, PRINTED_DATE, rutIn, valueAfter } from './f29-form.ts';

export interface CarpetaFront {
  rut: Rut | null;
  generatedOn: CalendarDate | null;
  profile: Partial<TaxpayerProfile>;
  annotations: Annotation[] | null;
}

const ANNOTATIONS = /^(ANOTACIONES|OBSERVACIONES)( Y OBSERVACIONES)?( TRIBUTARIAS)?( VIGENTES)?( ?\(\d\))?(:|$)/;
const LATER_SECTION =
  /^(INFORMACION PROPORCIONADA|NOMBRE O RAZON SOCIAL RUT|REPRESENTANTES?(\(S\))?( LEGAL| Y|$)|CONFORMACION DE|SOCIOS\b|PARTICIPACION EN|PROPIEDADES\b|BIENES RAICES|BOLETAS DE HONORARIOS|DECLARACIONES DE (IVA|RENTA))/;
const PAGE_FURNITURE = /^(PAG(INA|\.)? ?)?\d+( ?(DE|\/) ?\d+)?$|CARPETA TRIBUTARIA|^FECHA GLOSA\b|^\(\d\)/;
/** The title, name, RUT and date, which every page repeats. */
const LETTERHEAD_LINES = 8;
const NONE = /^(.{0,30} )?(NO (SE )?(REGISTRA|TIENE|EXISTE|HAY|PRESENTA|POSEE)|SIN (ANOTACIONES|OBSERVACIONES))/;

export const isCarpeta = (lines: readonly TextLine[]): boolean =>
  lines.some(({ page, plain }) => page === 1 && plain.includes('CARPETA TRIBUTARIA'));

/** The cell that follows a label, with its own case and accents. */
function textAfter(lines: readonly TextLine[], label: RegExp): string | null {
  for (const [at, { plain, words }] of lines.entries()) {
    const match = label.exec(plain);
    if (!match) continue;
    const rest = words.slice(match[0].trim().split(' ').length);
    const [cell = []] = cellsOf(rest.length > 0 ? rest : (lines[at + 1]?.words ?? []));
    const onlyACode = /^\d+$/.test(textOf(cell));
    return textOf(onlyACode ? rest : cell) || null;
  }
  return null;
}

/** A table of date, title and description, whose last two wrap under their own columns. */
function readAnnotationRows(lines: readonly TextLine[]): Annotation[] {
  const annotations: Annotation[] = [];
  let descriptionLeft = Number.POSITIVE_INFINITY;
  for (const line of lines) {
    const dated = PRINTED_DATE.exec(line.plain);
    const opens = dated?.index === 0 && !line.words.slice(dated[0].split(' ').length)[0]?.text.match(/^\p{Ll}/u);
    const cells = cellsOf(line.words.slice(opens ? dated[0].split(' ').length : 0));
    if (opens) {
      annotations.push({ date: dateIn(line.plain), title: '', text: '' });
      descriptionLeft = (cells[1]?.[0]?.left ?? descriptionLeft + 2) - 2;
    }
    const current = annotations.at(-1);
    for (const cell of current ? cells : []) {
      const field = (cell[0]?.left ?? 0) >= descriptionLeft ? 'text' : 'title';
      if (current) current[field] = `${current[field]} ${textOf(cell)}`.trim();
    }
  }
  return annotations;
}

/** Null unless the section is there and was understood, since none listed means a clean record. */
function readAnnotations(lines: readonly TextLine[], log: ProblemLog): Annotation[] | null {
  const start = lines.findLastIndex(({ plain }) => ANNOTATIONS.test(plain));
  const heading = lines[start];
  if (!heading) return null;
  const inline = heading.plain.replace(ANNOTATIONS, '').trim();
  if (inline)
    return NONE.test(inline) ? [] : [{ date: null, title: textAfter([heading], ANNOTATIONS) ?? inline, text: '' }];
  const after = lines.slice(start + 1);
  const end = after.findIndex(({ plain }) => LATER_SECTION.test(plain));
  const letterhead = new Set(lines.slice(0, Math.min(start, LETTERHEAD_LINES)).map(({ plain }) => plain));
  const section = after
    .slice(0, end < 0 ? undefined : end)
    .filter(({ plain }) => !PAGE_FURNITURE.test(plain) && !letterhead.has(plain));
  const annotations = readAnnotationRows(section);
  if (annotations.length > 0 || section.length === 0 || section.some(({ plain }) => NONE.test(plain)))
    return annotations;
  log.add(heading.page, 'No se pudo leer la sección de anotaciones. Revísala en el PDF.');
  return null;
}

/** What a Carpeta Tributaria says before its first F29. */
export function readCarpetaFront(lines: readonly TextLine[], log: ProblemLog): CarpetaFront {
  const sectionAt = lines.findIndex(({ plain }) => ANNOTATIONS.test(plain) || LATER_SECTION.test(plain));
  const own = lines
    .slice(0, sectionAt < 0 ? undefined : sectionAt)
    .filter(({ plain }) => !/DESTINATARIO|RECEPTOR/.test(plain));
  const dated = (label: RegExp): CalendarDate | null => {
    const labelled = own.filter(
      ({ plain }, at) => label.test(plain) || (label.test(own[at - 1]?.plain ?? '') && !plain.includes(': ')),
    );
    return valueAfter(labelled, label, dateIn);
  };
  const profile = {
    name: textAfter(own, /^(NOMBRE( O RAZON SOCIAL)?|RAZON SOCIAL)( DEL (EMISOR|CONTRIBUYENTE))? ?:?( |$)/),
    activityType:
      textAfter(own, /^ACTIVIDAD(ES|\(ES\))? ECONOMICA(S|\(S\))? ?:?( |$)/)?.replace(/^\d{6}\W*/, '') || null,
    startOfActivities: dated(/INICIO (DE )?ACTIVIDADES/),
    endOfActivities: dated(/TERMINO (DE )?GIRO/),
  };
  return {
    rut: rutIn(own.map(({ plain }) => plain).join(' ')),
    generatedOn: dated(/GENERACION|GENERAD[AO]|FECHA (DE )?EMISION/),
    profile: Object.fromEntries(Object.entries(profile).filter(([, value]) => value !== null)),
    annotations: readAnnotations(lines, log),
  };
}
