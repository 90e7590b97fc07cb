import { formatDate } from '../../lib/domain/calendar-date.ts';
import { MONTH_NAMES, periodMonth, periodYear } from '../../lib/domain/period.ts';
import { formatInteger } from '../../lib/domain/pesos.ts';
import { formatRut } from '../../lib/domain/rut.ts';
import { f22Texts } from './f22-pdf.ts';
import { type PdfText, writePdf } from './pdf-writer.ts';

// Invented PDFs, after published descriptions of the SII's layouts. None is a copy of a real one.

export interface PrintedReturn {
  rut: string;
  period: string;
  folio: string | number;
  filedOn: string;
  codes: Record<string, number>;
  name?: string;
  correction?: boolean;
  /** Code 9906. */
  originalFiledOn?: string;
}

export interface FormStyle {
  old?: boolean;
  /** Where the two lists' codes start. */
  columns?: [number, number];
  columnWidth?: number;
  size?: number;
  /** Labels wrap past this many characters. */
  wrapAt?: number;
  /** Which line of a wrapped label has the value; `middle` centres the code too. */
  valueAt?: 'first' | 'last' | 'middle';
  leftAlignedValues?: boolean;
  /** Code and label as one text. */
  joinedLabels?: boolean;
  stackedHead?: boolean;
  noGridHeading?: boolean;
  /** How many codes go in the left list. */
  split?: number;
  top?: number;
}

const LABELS: Record<string, string> = {
  48: 'RET. IMP. ÚNICO TRAB. ART. 74 N 1',
  49: 'RETENCIÓN 3% PRÉSTAMO TASA 0 LEY 21252',
  62: 'PPM NETO DETERMINADO',
  77: 'REMANENTE DE CRÉDITO FISC.',
  89: 'IMP. DETERM. IVA',
  115: 'TASA PPM 1ra. CATEGORÍA',
  151: 'RETENCIÓN SOBRE RENTAS DEL ART. 42 N 2 SEGÚN LA LEY 21133',
  502: 'DÉBITOS FACTURAS EMITIDAS',
  503: 'CANTIDAD FACTURAS EMITIDAS',
  504: 'REMANENTE CRÉDITO MES ANTERIOR',
  520: 'CRÉDITO RECUPERABLE Y REINTEGRO POR FACTURAS DEL GIRO',
  537: 'TOTAL CRÉDITOS',
  538: 'TOTAL DÉBITOS',
  547: 'TOTAL DETERMINADO',
  595: 'SUB TOTAL IMP. DETERMINADO ANVERSO',
  9906: 'FECHA PRESENTACIÓN DECL. PRIMITIVA',
};

const TOTALS = [
  ['TOTAL A PAGAR DENTRO DEL PLAZO LEGAL', '91', '+'],
  ['Más IPC', '92', '+'],
  ['Más Intereses y Multas', '93', '+'],
  ['CONDONACIÓN', '795', '-'],
  ['TOTAL A PAGAR CON RECARGO', '94', '='],
] as const;

const slashed = (date: string) => formatDate(date).replaceAll('-', '/');
const printedRut = (rut: string, old?: boolean) => (old ? rut.replace('-', ' \u2212 ') : formatRut(rut));
const row = (y: number, ...cells: [number, string][]): PdfText[] => cells.map(([x, text]) => ({ x, y, text }));
const wrap = (text: string, length: number) => text.match(new RegExp(`\\S.{0,${length}}(?= |$)|\\S+`, 'g')) ?? [];

function head({ rut, period, folio, name = 'COMERCIAL DE PRUEBA SPA' }: PrintedReturn, style: FormStyle, top: number) {
  const code = (number: string) => (style.old ? number : `[${number}]`);
  const fields = [
    ['FOLIO', code('07'), String(folio)],
    ['RUT', code('03'), printedRut(rut, style.old)],
    ['PERIODO', code('15'), style.old ? `${period.slice(5)} / ${period.slice(0, 4)}` : period.replace('-', '')],
  ] as const;
  return [
    ...row(top, [39, 'DECLARACIÓN MENSUAL Y PAGO SIMULTÁNEO DE IMPUESTOS FORMULARIO 29']),
    ...fields.flatMap(([label, number, value], at) => {
      const [x, y] = style.stackedHead ? [400, top + 12 + 11 * at] : [39 + 180 * at, top + 20];
      return row(y, [x, label], [x + 42, number], [x + 66, value]);
    }),
    ...row(top + 48, [39, '01'], [60, 'Apellido Paterno o Razón Social'], [339, '610'], [360, 'N°']),
    ...row(top + 58, [39, name], [360, '1420']),
  ];
}

function list(entries: [string, string][], x: number, top: number, style: FormStyle): PdfText[] {
  const { size = 7, columnWidth = 262, wrapAt = 34, valueAt = 'first' } = style;
  const leading = size + 1.5;
  let y = top;
  return entries.flatMap(([code, value]) => {
    const lines = wrap(LABELS[code] ?? `GLOSA DEL CÓDIGO ${code}`, wrapAt);
    const extra = (lines.length - 1) * leading;
    const padded = code.padStart(3, '0');
    const texts: PdfText[] = lines.map((text, at) =>
      style.joinedLabels && at === 0 ? { x, y, text: `${padded} ${text}` } : { x: x + 26, y: y + at * leading, text },
    );
    if (!style.joinedLabels) texts.push({ x, y: y + (valueAt === 'middle' ? extra / 2 : 0), text: padded });
    texts.push({
      text: value,
      y: y + { first: 0, middle: extra / 2, last: extra }[valueAt],
      ...(style.leftAlignedValues ? { x: x + columnWidth - 50 } : { x: x + columnWidth, alignRight: true }),
    });
    y += extra + size + 5;
    return texts.map((text) => ({ ...text, size }));
  });
}

/** One printed F29, as the compact PDF and both Carpetas show it. */
export function f29Texts(filed: PrintedReturn, style: FormStyle = {}): PdfText[] {
  const { columns = [39, 339], top = 50 } = style;
  const entries = Object.entries(filed.codes)
    .filter(([code]) => !TOTALS.some(([, total]) => total === code))
    .map(([code, value]): [string, string] => [code, code === '115' ? String(value) : formatInteger(value)]);
  if (filed.originalFiledOn) entries.push(['9906', slashed(filed.originalFiledOn)]);
  const split = style.split ?? Math.ceil(entries.length / 2);
  const headings = columns.flatMap((x) => row(top + 76, [x, 'Código'], [x + 36, 'Glosa'], [x + 230, 'Valor']));
  const grid = [
    ...list(entries.slice(0, split), columns[0], top + 90, style),
    ...list(entries.slice(split), columns[1], top + 90, style),
  ];
  const below = Math.max(top + 90, ...grid.map(({ y }) => y)) + 24;
  const totals = TOTALS.flatMap(([label, code, sign], at) => {
    const [y, value] = [below + 12 * at, filed.codes[code]];
    const amount = value === undefined ? [] : [{ x: 520, y, text: formatInteger(value), alignRight: true }];
    return [...row(y, [200, label], [420, code], [530, sign]), ...amount];
  });
  const type = filed.correction || filed.originalFiledOn ? 'Rectificatoria con Giro' : 'Primitiva';
  return [
    ...head(filed, style, top),
    ...(style.noGridHeading ? [] : headings),
    ...grid,
    ...totals,
    ...row(
      below + 76,
      [39, 'Tipo de Declaración'],
      [150, 'Corrige a Folio(s)'],
      [260, 'Banco'],
      [340, 'Medio de Pago'],
      [450, 'Fecha de Presentación'],
    ),
    ...row(below + 88, [39, type], [340, 'PEL'], [450, slashed(filed.filedOn)]),
    { x: 120, y: top + 260, text: 'RECIBIDA POR INTERNET 2026', size: 18, angle: 30 },
  ];
}

export const compactF29Pdf = (filed: PrintedReturn, style?: FormStyle): Uint8Array =>
  writePdf([f29Texts(filed, style)]);

export interface Carpeta {
  rut: string;
  name: string;
  generatedOn: string | null;
  startOfActivities: string;
  activity: string;
  /** Newest first. One with no return was not filed. */
  months: { period: string; filed?: Omit<PrintedReturn, 'rut' | 'period'> & { rut?: string } }[];
  annotations?: { date: string; title: string; text: string }[];
  years?: { taxYear: number; codes?: Record<string, number> }[];
  old?: boolean;
}

function front({ rut, name, generatedOn, startOfActivities, activity, annotations = [], old }: Carpeta): PdfText[] {
  const listed = annotations.flatMap(({ date, title, text }, at) => [
    ...row(240 + 50 * at, [39, slashed(date)]),
    ...wrap(title, 24).flatMap((line, below) => row(240 + 50 * at + 9 * below, [110, line])),
    ...wrap(text, 60).flatMap((line, below) => row(240 + 50 * at + 9 * below, [260, line])),
  ]);
  const table =
    listed.length > 0
      ? [...row(226, [39, 'Fecha'], [110, 'Glosa'], [260, 'Descripción']), ...listed]
      : row(226, [39, 'No registra anotaciones vigentes']);
  return [
    ...row(40, [200, old ? 'CARPETA TRIBUTARIA ELECTRÓNICA' : 'CARPETA TRIBUTARIA REGULAR']),
    ...row(70, [39, 'Nombre del emisor:'], [220, name]),
    ...row(82, [39, 'RUT del emisor:'], [220, old ? printedRut(rut, old) : rut]),
    ...(generatedOn ? row(94, [39, 'Fecha de generación de la carpeta:'], [220, `${slashed(generatedOn)} 10:42`]) : []),
    ...row(120, [39, 'Datos del Contribuyente']),
    ...row(134, [39, 'Fecha de Inicio de Actividades:'], [220, formatDate(startOfActivities)]),
    ...row(146, [39, 'Actividades Económicas:'], [220, `475201 ${activity}`]),
    ...row(158, [39, 'Últimos documentos timbrados:'], [220, 'FACTURA ELECTRONICA 03-02-2026']),
    ...(old ? [] : [...row(210, [39, 'Anotaciones y Observaciones tributarias vigentes']), ...table]),
    ...row(506, [39, 'Información proporcionada por el contribuyente para fines tributarios (1)']),
    ...row(520, [39, 'Representante(s) Legal(es)']),
    ...row(534, [39, 'AMANDA PRUEBA INVENTADA'], [300, '9000001-2'], [400, '01-03-2019']),
    ...row(570, [39, 'Boletas de Honorarios electrónicas emitidas']),
    ...row(584, [39, 'Enero 2026'], [300, '450.000']),
  ];
}

/** Each month's heading falls at the foot of the page before its form or its notice, the hardest place for it. */
export function carpetaPdf(carpeta: Carpeta): Uint8Array {
  const { rut, name, months, old } = carpeta;
  const pages = [front(carpeta)];
  pages[0]?.push(...row(720, [39, old ? 'Declaraciones de IVA (F29)' : 'Declaraciones de IVA - Formulario 29 (F29)']));
  months.forEach(({ period, filed }, at) => {
    const month = MONTH_NAMES[periodMonth(period) - 1]?.replace(/^./, (first) => first.toUpperCase());
    pages.at(-1)?.push(...row(745, [39, `${month} ${periodYear(period)}`], [540, `${at + 1}/${months.length}`]));
    pages.push(
      filed
        ? f29Texts({ rut, name, period, ...filed }, { old, stackedHead: old })
        : row(60, [180, 'No se registra declaración para este período']),
    );
  });
  pages.push(row(50, [39, 'Declaraciones de Renta - Formulario 22 (F22)']));
  for (const { taxYear, codes } of carpeta.years ?? []) {
    pages.at(-1)?.push(...row(745, [39, `Año Tributario ${taxYear}`], [540, '1/3']));
    pages.push(
      codes ? f22Texts({ rut, taxYear, codes }) : row(60, [180, 'No se registra declaración para este período']),
    );
  }
  const numbered = pages.map((texts, at) => [...texts, ...row(775, [280, `Página ${at + 1} de ${pages.length}`])]);
  return writePdf(numbered, old ? [612, 792] : [810, 893]);
}
