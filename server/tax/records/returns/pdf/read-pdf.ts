import type { CalendarDate } from '../../../../../lib/domain/calendar-date.ts';
import { addMonths, formatPeriod, type Period, toPeriod } from '../../../../../lib/domain/period.ts';
import { formatRut, type Rut } from '../../../../../lib/domain/rut.ts';
import { type TextLine, textLines } from '../../../formats/pdf/text-lines.ts';
import type { ProblemLog } from '../../../formats/problems.ts';
import { Unreadable } from '../../../formats/problems.ts';
import { monthNamed } from '../../../formats/table/dates.ts';
import { f29 } from '../../../forms/f29/lines.ts';
import { describeF22 } from '../../f22/codes.ts';
import { isF22, readF22Pages } from '../../f22/pdf.ts';
import type { Found } from '../../kind.ts';
import { Filings, type FilingsContent } from '../filings.ts';
import { isCarpeta, readCarpetaFront } from './carpeta.ts';
import { opensForm, type PrintedForm, readForm } from './f29-form.ts';

const F29_SECTION = /^DECLARACIONES DE IVA\b/;
const F22_SECTION = /^DECLARACIONES DE RENTA\b/;
const NOT_FILED = /NO (SE )?REGISTRAN? DECLARACION/;
const MONTH_HEADING =
  /(?:^|\) |: |PERIODO )([A-Z]{4,10}|\d{2})(?: DE | ?[/-] ?| )(20\d{2}):?(?: \(?\d+ ?(?:\/|DE) ?\d+\)?)?(?:$| NO )/;
const OTHER_FORM = /\bFORMULARIO 50\b/;
/** A printed F29 has fewer, even over two pages. */
const MOST_LINES_IN_A_FORM = 400;

function headedMonth({ plain }: TextLine): Period | null {
  const [, name = '', year] = MONTH_HEADING.exec(plain) ?? [];
  const month = Number(name) || monthNamed(name.toLowerCase());
  return month >= 1 && month <= 12 ? toPeriod(Number(year), month) : null;
}

function formsIn(lines: readonly TextLine[]): PrintedForm[] {
  const ends = (line: TextLine): boolean =>
    opensForm(line) || F22_SECTION.test(line.plain) || NOT_FILED.test(line.plain);
  return lines.flatMap((line, at) => {
    if (!opensForm(line)) return [];
    const following = lines.slice(at + 1, at + MOST_LINES_IN_A_FORM);
    const end = following.findIndex(ends);
    const own = [line, ...following.slice(0, end < 0 ? undefined : end)];
    const form = readForm(lines.slice(Math.max(0, at - 10), at), own);
    // Other papers say `Periodo:` too.
    return /\b0?15\b/.test(line.plain) ||
      [f29.toPay, f29.totalCredits, f29.totalDebits].some(({ code }) => code in form.filed.codes)
      ? [form]
      : [];
  });
}

/** Each line that says none was filed belongs to the month heading before it, which may be on the page before. */
function unfiledMonths(lines: readonly TextLine[], log: ProblemLog): { period: Period; page: number }[] {
  const months: { period: Period; page: number }[] = [];
  let inSection = !lines.some(({ plain }) => F29_SECTION.test(plain));
  let heading: Period | null = null;
  for (const line of lines) {
    if (F29_SECTION.test(line.plain)) inSection = true;
    if (F22_SECTION.test(line.plain)) inSection = false;
    if (!inSection) continue;
    heading = /\b0?15\b/.test(line.plain) && opensForm(line) ? null : (headedMonth(line) ?? heading);
    if (!NOT_FILED.test(line.plain)) continue;
    if (heading) months.push({ period: heading, page: line.page });
    else log.add(line.page, 'La página dice que un mes no tiene declaración, pero no se pudo leer cuál.');
    heading = null;
  }
  return months;
}

function notAForm(lines: readonly TextLine[]): Unreadable {
  if (lines.length < 3)
    return new Unreadable(
      'unsupported',
      'es un PDF sin texto: parece un documento escaneado o una imagen. Descarga el original desde el SII, o escribe sus códigos en una tabla de F29.',
    );
  return new Unreadable(
    'unknown-kind',
    'es un PDF, pero no un F29 compacto ni una Carpeta Tributaria, ni un F22 compacto: no trae un formulario con su período.',
  );
}

/** An undated paper may have been made before a year's return fell due, so it never says that none was filed. */
function addF22s(
  filings: Filings,
  lines: readonly TextLine[],
  carpeta: { rut: Rut | null; generatedOn: CalendarDate | null } | null,
  log: ProblemLog,
): void {
  for (const { page, period, rut: own, filed } of readF22Pages(lines)) {
    const rut = carpeta?.rut ?? own;
    if (own && own !== rut)
      throw new Unreadable(
        'ambiguous',
        `trae en la página ${page} un F22 de otro contribuyente, el RUT ${formatRut(own)}.`,
      );
    if (filed === null)
      log.notes.push(`No se reconocieron los códigos del ${describeF22(period)}, en la página ${page}.`);
    else if (filed !== 'none') {
      filings.of(rut, period, page).returns.push(filed);
      if (filed.doubt) log.add(page, `${describeF22(period)}. ${filed.doubt}`);
    } else if (carpeta?.generatedOn) filings.of(rut, period, page);
  }
}

/** The compact F29 or F22, several of them joined, or a Carpeta Tributaria, old or new. */
export async function readPdf(bytes: Uint8Array, log: ProblemLog): Promise<Found<FilingsContent>> {
  const lines = await textLines(bytes);
  const firstForm = lines.findIndex((line) => opensForm(line) && /\b0?15\b/.test(line.plain));
  const front = isCarpeta(lines) ? readCarpetaFront(lines.slice(0, firstForm < 0 ? undefined : firstForm), log) : null;
  const filings = new Filings();
  if (!front && isF22(lines)) {
    addF22s(filings, lines, null, log);
    if (filings.all().length === 0) throw notAForm(lines);
    return filings.found();
  }
  const forms = front || !lines.slice(0, 12).some(({ plain }) => OTHER_FORM.test(plain)) ? formsIn(lines) : [];
  if (!front && !forms.some(({ period }) => period)) throw notAForm(lines);

  const rut = front?.rut ?? forms.find((form) => form.rut)?.rut ?? null;
  const stranger = front && forms.find((form) => form.rut && form.rut !== rut);
  if (rut && stranger?.rut)
    throw new Unreadable(
      'ambiguous',
      `es la Carpeta del RUT ${formatRut(rut)}, pero el F29 de la página ${stranger.page} es del RUT ${formatRut(stranger.rut)}.`,
    );

  for (const form of forms) {
    if (!form.period) log.add(form.page, 'No se pudo leer el período del F29 de esta página, así que no se usó.');
    else filings.of(form.rut ?? (front && rut), form.period, form.page).returns.push(form.filed);
    if (form.period && form.filed.doubt) log.add(form.page, `F29 de ${formatPeriod(form.period)}. ${form.filed.doubt}`);
  }
  if (!front) return filings.found();

  const unfiled = unfiledMonths(lines, log);
  const newest =
    [...unfiled, ...forms]
      .flatMap(({ period }) => period ?? [])
      .sort()
      .at(-1) ?? '';
  for (const { period, page } of unfiled) {
    // Undated, the Carpeta may have been made before its last months fell due.
    if (front.generatedOn || addMonths(period, 1) < newest) filings.of(rut, period, page);
    else
      log.add(
        page,
        `No se leyó la fecha de la Carpeta, así que no se sabe si ${formatPeriod(period)} ya debía estar declarado.`,
      );
  }
  if (filings.all().length === 0) log.add(1, 'No se encontró ningún F29 en la Carpeta.');
  const yearlyAt = lines.findIndex(({ plain }) => F22_SECTION.test(plain));
  if (yearlyAt >= 0) addF22s(filings, lines.slice(yearlyAt), { ...front, rut }, log);
  return { ...filings.found(front.annotations), rut, profile: front.profile, generatedOn: front.generatedOn };
}
