import { z } from 'zod';
import { periodYear } from '../domain/period.ts';
import { type Rut, rutBody } from '../domain/rut.ts';
import type { MonthKey } from './calls.ts';
import { SiiFailure } from './failure.ts';
import { addUpTo, type FeesReading, type ListedFee, MOST_FEE_PAGES, ownShortfall } from './fees.ts';
import { plainText } from './page-text.ts';
import type { Read } from './replies.ts';
import { date, integer, optionalText, printedAmount, readPage, rutBodyField, rutOf, shaped } from './replies.ts';
import type { Sii, SiiReply } from './transport.ts';

const MONTHS = ['ene', 'feb', 'mar', 'abr', 'may', 'jun', 'jul', 'ago', 'sep', 'oct', 'nov', 'dic'];
const ANONYMOUS = '66666666-6';
const ANNULLED = 'S';
/** Valid, annulment pending, and objected to by the receiver or by the SII: the retention is due on all. */
const IN_FORCE = ['N', 'V', 'R', 'U'];

const ASSIGNMENT =
  /(xml_values|arr_informe_mensual)\[['"](\w+)['"]\]\s*(\+?)=\s*(?:\w+\(\s*)?(?:"((?:[^"\\\n]|\\.)*)"|'((?:[^'\\\n]|\\.)*)'|(-?[\d.]+))/g;

const blankOrAmount = z.union([z.literal('').transform(() => 0), printedAmount]);

const heading = z.object({ anio_consulta: integer, rut_arrastre: integer });

const yearCells = z.object({
  gross: blankOrAmount,
  withheld: blankOrAmount,
  valid: blankOrAmount,
  annulled: blankOrAmount,
});

const monthHeading = z.object({
  mes_consulta: integer,
  total_boletas: blankOrAmount,
  suma_honorarios: blankOrAmount,
  suma_retencion_receptor: blankOrAmount,
  pagina_sig_codigo: optionalText,
});

const boleta = z.object({
  nroboleta: printedAmount,
  fecha_boleta: date,
  totalhonorarios: printedAmount,
  retencion_receptor: blankOrAmount,
  honorariosliquidos: printedAmount,
  estado: z.string().trim(),
});

const feeOf = (fields: z.infer<typeof boleta>, rut: Rut, name: string | null): ListedFee => ({
  folio: fields.nroboleta,
  date: fields.fecha_boleta,
  rut,
  name: plainText((name ?? '').replaceAll('<', '&lt;')),
  gross: fields.totalhonorarios,
  withheld: fields.retencion_receptor,
  paid: fields.honorariosliquidos,
  annulled: fields.estado === ANNULLED,
  unknownState: [ANNULLED, ...IN_FORCE].includes(fields.estado) ? null : fields.estado,
});

const receivedRow = boleta
  .extend({ rutemisor: rutBodyField, dvemisor: optionalText, nombre_emisor: optionalText })
  .transform((fields) => feeOf(fields, rutOf(fields.rutemisor, fields.dvemisor), fields.nombre_emisor));

/** A boleta may be issued to nobody in particular. */
const issuedRow = boleta
  .extend({
    rutreceptor: blankOrAmount,
    dvreceptor: optionalText,
    nombrereceptor: optionalText,
    retencion_emisor: blankOrAmount,
  })
  .transform(({ rutreceptor, dvreceptor, ...fields }): ListedFee => {
    const payer = rutreceptor ? rutOf(rutreceptor, dvreceptor) : ANONYMOUS;
    return { ...feeOf(fields, payer, fields.nombrereceptor), ownWithheld: fields.retencion_emisor };
  });

type Report = MonthKey & { issued: boolean };

/** A report's data are assignments in its script, which is read as text and never evaluated. */
function reportOf(reply: SiiReply, { rut, period }: MonthKey) {
  const page = readPage(reply, /xml_values\[['"]anio_consulta/, 'no anio_consulta');
  const values = new Map<string, string>();
  const rows = new Map<string, Map<string, string>>();
  for (const [, target, key = '', adds, double, single, bare = ''] of page.matchAll(ASSIGNMENT)) {
    const value = (double ?? single ?? bare).replace(/\\(.)/g, '$1').trim();
    const [, field, place] = /^(.+)_(\d+)$/.exec(key) ?? [];
    // Each sum starts at 0, and every row adds to it.
    if (adds) values.set(key, String(shaped(blankOrAmount, values.get(key)) + shaped(blankOrAmount, value)));
    else if (target === 'xml_values') values.set(key, value);
    else if (field && place) rows.set(place, (rows.get(place) ?? new Map()).set(field, value));
  }
  const stated = shaped(heading, Object.fromEntries(values));
  if (stated.rut_arrastre !== rutBody(rut)) throw new SiiFailure('other-taxpayer');
  if (stated.anio_consulta !== periodYear(period)) throw new SiiFailure('unexpected', 'another year');
  return { values: Object.fromEntries(values), rows: [...rows.values()].map((fields) => Object.fromEntries(fields)) };
}

async function readYearTotals(sii: Sii, month: Report) {
  const { values } = reportOf(
    await sii.ask({ name: 'fee-year', issued: month.issued, rut: month.rut, year: periodYear(month.period) }),
    month,
  );
  const cell = (column: number) => values[`${MONTHS[Number(month.period.slice(5)) - 1]}${column}`];
  const cells = { gross: cell(1), withheld: cell(2), valid: cell(6) ?? '', annulled: cell(7) ?? '' };
  return { ...shaped(yearCells, cells), ...(month.issued && { ownWithheld: shaped(blankOrAmount, cell(3)) }) };
}

async function readPageOf(sii: Sii, month: Report, page: number, cursor: string | null) {
  const { rut, period, issued } = month;
  const { values, rows } = reportOf(await sii.ask({ name: 'fee-month', issued, rut, period, page, cursor }), month);
  const stated = shaped(monthHeading, values);
  if (stated.mes_consulta !== Number(period.slice(5))) throw new SiiFailure('unexpected', 'another month');
  const receipts = shaped(z.array(issued ? issuedRow : receivedRow), rows);
  const sums = { gross: stated.suma_honorarios, withheld: stated.suma_retencion_receptor };
  // The sums are this page's. No source says whether an annulled boleta adds to them.
  const addsUp = [receipts, receipts.map((receipt) => ({ ...receipt, annulled: false }))].some((counted) =>
    addUpTo(counted, sums),
  );
  return { stated, receipts, addsUp };
}

/** Clients disagree on whether the second page is 1 or 2, and a wrong number repeats the first. */
async function readMonth(sii: Sii, month: Report) {
  const found = new Map<string, ListedFee>();
  const first = await readPageOf(sii, month, 0, null);
  let [last, idlePages, addsUp] = [first, 0, true];
  for (let page = 1; ; page++) {
    const before = found.size;
    for (const receipt of last.receipts) found.set(`${receipt.rut} ${receipt.folio}`, receipt);
    addsUp &&= last.addsUp;
    idlePages = found.size > before ? 0 : idlePages + 1;
    if (found.size >= first.stated.total_boletas || idlePages === 2 || page === MOST_FEE_PAGES) break;
    last = await readPageOf(sii, month, page, last.stated.pagina_sig_codigo);
  }
  const receipts = [...found.values()];
  return { receipts, partial: ownShortfall(receipts, first.stated.total_boletas, addsUp) };
}

/** Boletas de honorarios, received or issued. The yearly report says which months have any, and what they must add up to. */
export const feeReportReader =
  (book: 'fees-received' | 'fees-issued'): Read<FeesReading> =>
  async (sii, key, known) => {
    const month = { ...key, issued: book === 'fees-issued' };
    const year = await readYearTotals(sii, month);
    const fingerprint = Object.values(year).some(Boolean) ? Object.values(year).join() : '';
    if (fingerprint === known) return { kind: 'unchanged', fingerprint };
    const { receipts, partial } = fingerprint ? await readMonth(sii, month) : { receipts: [], partial: null };
    const differs = addUpTo(receipts, year) ? null : 'no cuadra con el informe anual del SII';
    return { kind: 'fees', book, fingerprint, receipts, partial: partial ?? differs };
  };
