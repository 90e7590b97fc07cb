import type { CalendarDate } from '../../../../../lib/domain/calendar-date.ts';
import type { Rut } from '../../../../../lib/domain/rut.ts';
import type { TaxpayerProfile } from '../../../../../lib/domain/taxpayer-profile.ts';
import { type LabelledField, labelledFields } from '../../../formats/pdf/labelled-fields.ts';
import { cellsOf, plainText, type TextLine, textOf, type Word } from '../../../formats/pdf/text-lines.ts';
import type { ProblemLog } from '../../../formats/problems.ts';
import type { Annotation } from '../../parts.ts';
import { dateIn, PRINTED_DATE, rutIn, valueAfter } from './f29-form.ts';

export interface CarpetaFront {
  rut: Rut | null;
  generatedOn: CalendarDate | null;
  profile: Partial<TaxpayerProfile>;
  annotations: Annotation[] | null;
}

const ANNOTATIONS = /^(ANOTACIONES|OBSERVACIONES)( Y OBSERVACIONES)?( TRIBUTARIAS)?( VIGENTES)?( ?\(\d\))?( ?:|$)/;
const TAXPAYER_DATA = /^DATOS DEL CONTRIBUYENTE$/;
const LATER_SECTION =
  /^(INFORMACION PROPORCIONADA|NOMBRE O RAZON SOCIAL RUT|REPRESENTANTES?(\(S\))?( LEGAL| Y|$)|CONFORMACION DE|SOCIOS\b|PARTICIPACION EN|PROPIEDADES\b|BIENES RAICES|BOLETAS DE HONORARIOS|DECLARACIONES DE (IVA|RENTA))/;
const PAGE_FURNITURE = /^(PAG(INA|\.)? ?)?\d+( ?(DE|\/) ?\d+)?$|CARPETA TRIBUTARIA|^FECHA GLOSA\b|^\(\d\)/;
const MOST_LINES_OF_DATA = 300;
/** In points: text that would pass this has wrapped. */
const RIGHT_MARGIN = 520;
/** The title, name, RUT and date, which every page repeats. */
const LETTERHEAD_LINES = 8;
const NONE = /^(.{0,30} )?(NO (SE )?(REGISTRA|TIENE|EXISTE|HAY|PRESENTA|POSEE)|SIN (ANOTACIONES|OBSERVACIONES))/;

/** `No registra la declaración de mayo` is an observation too. */
const isNone = (plain: string): boolean =>
  NONE.test(plain) && /(OBSERVACIONES|ANOTACIONES|INFORMACION|REGISTRA|TIENE)( [A-Z]+S)*\W*$/.test(plain);

export const isCarpeta = (lines: readonly TextLine[]): boolean =>
  lines.some(({ page, plain }) => page === 1 && plain.includes('CARPETA TRIBUTARIA'));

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

function continuesOn(above: readonly Word[], line: readonly Word[]): boolean {
  const [last, first] = [above.at(-1), line[0]];
  if (!last || !first || /^([-•*]|\d+[.)/-]|\d{6}$)/.test(first.text)) return false;
  if (/^\p{Ll}/u.test(first.text) || /^(de|del|la|el|l[oa]s|en|por|para|con|y|o|a|que|su)$|,$/i.test(last.text))
    return true;
  return !last.text.endsWith('.') && last.right + first.right - first.left > RIGHT_MARGIN;
}

/** A field's entries, one to a line but for those that wrap. */
function entriesOf({ values }: LabelledField): string[] {
  const entries: string[] = [];
  for (const [at, line] of values.entries())
    entries.push(continuesOn(values[at - 1] ?? [], line) ? `${entries.pop()} ${textOf(line)}` : textOf(line));
  return entries;
}

/** The first one listed. Each opens with its code, where they have codes. */
function activityIn({ values }: LabelledField): string {
  const lines = values.map(textOf);
  const second = lines.findIndex((line, at) => at > 0 && /^\d{6}\b/.test(line));
  return lines
    .slice(0, second < 0 ? undefined : second)
    .join(' ')
    .replace(/^\d{6}\W*/, '');
}

const observationsIn = (field: LabelledField): Annotation[] =>
  entriesOf(field)
    .filter((entry) => !isNone(plainText(entry)))
    .map((title) => ({ date: /^\d/.test(title) ? dateIn(title) : null, title, text: '' }));

/** Null unless the section was understood, since none listed means a clean record. */
function readAnnotationSection([heading, ...after]: readonly TextLine[], log: ProblemLog): Annotation[] | null {
  const end = after.findIndex(({ plain }) => LATER_SECTION.test(plain));
  const section = after.slice(0, end < 0 ? undefined : end);
  const annotations = readAnnotationRows(section);
  if (annotations.length > 0 || section.length === 0 || section.some(({ plain }) => NONE.test(plain)))
    return annotations;
  log.add(heading?.page ?? 1, 'No se pudo leer la sección de anotaciones. Revísala en el PDF.');
  return null;
}

/** Where the annotations have a section of their own, and are not a field among the taxpayer's data. */
const opensAnnotations = (lines: readonly TextLine[], at: number): boolean => {
  const { plain = '' } = lines[at] ?? {};
  const [next, following] = [lines[at + 1], lines[at + 2]];
  const wraps = [next, following].some((line) => /^(TRIBUTARIAS|VIGENTES)\b.*:/.test(line?.plain ?? ''));
  const hasValueBeside = [lines[at - 1], next].some(
    (line) => (line?.words[0]?.left ?? 0) > (lines[at]?.words.at(-1)?.right ?? 0),
  );
  return plain.replace(ANNOTATIONS, '') === '' && !wraps && !(plain.endsWith(':') && hasValueBeside);
};

/** What a Carpeta Tributaria says before its first F29. */
export function readCarpetaFront(pages: readonly TextLine[], log: ProblemLog): CarpetaFront {
  const letterhead = new Set(pages.slice(0, LETTERHEAD_LINES).map(({ plain }) => plain));
  const lines = pages.filter(
    ({ page, plain }) => !PAGE_FURNITURE.test(plain) && (page === 1 || !letterhead.has(plain)),
  );
  const sectionAt = lines.findLastIndex((_, at) => opensAnnotations(lines, at));
  const dataEnd = lines.findIndex(({ plain }, at) => opensAnnotations(lines, at) || LATER_SECTION.test(plain));
  const own = lines
    .slice(0, Math.min(dataEnd < 0 ? lines.length : dataEnd, MOST_LINES_OF_DATA))
    .filter(({ plain }) => !/DESTINATARIO|RECEPTOR:|DEL RECEPTOR/.test(plain));
  // The head and the taxpayer's data are two tables, each with its own columns.
  const dataAt = own.findIndex(({ plain }) => TAXPAYER_DATA.test(plain));
  const fields = [own.slice(0, Math.max(0, dataAt)), own.slice(dataAt + 1)].flatMap(labelledFields);
  const field = (label: RegExp) => fields.find((each) => label.test(each.label));
  const text = (label: RegExp): string => {
    const found = field(label);
    // With no value beside it, it may be on the line below, where it would pass for a label with no colon.
    const below = found && fields[fields.indexOf(found) + 1]?.lines[0];
    if (found?.values.length === 0 && below && !below.plain.includes(':')) return textOf(below.words);
    return found?.values.map((line) => textOf(cellsOf(line)[0] ?? [])).join(' ') ?? '';
  };
  const dated = (label: RegExp): CalendarDate | null =>
    dateIn(plainText(text(label))) ??
    valueAfter(own.filter(({ plain }) => label.test(plain)).slice(0, 1), label, dateIn);

  const activities = field(/^ACTIVIDAD(ES|\(ES\))? ECONOMICA(S|\(S\))? ?:?$/);
  const profile = {
    name: text(/^(NOMBRE( O RAZON SOCIAL)?|RAZON SOCIAL)( DEL (EMISOR|CONTRIBUYENTE))? ?:?$/),
    activityType: activities && activityIn(activities),
    startOfActivities: dated(/INICIO (DE )?ACTIVIDADES/),
    endOfActivities: dated(/TERMINO (DE )?GIRO/),
  };
  const observed = field(ANNOTATIONS);
  const listed = sectionAt < 0 ? null : readAnnotationSection(lines.slice(sectionAt), log);
  return {
    rut: rutIn(own.map(({ plain }) => plain).join(' ')),
    generatedOn: dated(/GENERACION|GENERAD[AO]|FECHA (DE )?EMISION/),
    profile: Object.fromEntries(Object.entries(profile).filter(([, value]) => value)),
    annotations: observed?.values.length ? [...observationsIn(observed), ...(listed ?? [])] : listed,
  };
}
