import { rutFromBody } from '../../lib/domain/rut.ts';

// Invented files in the layouts that docs/files.md describes.

type Cell = string | number;

export interface Boleta {
  folio?: Cell;
  withheld?: number;
  state?: string;
  name?: string;
}

const FEE_HEADER = 'N°;Fecha;Estado;Fecha Anulación;Rut;Nombre o Razón Social;Soc. Prof.;Brutos;Retenido;Pagado';

/** The report's rows, as a spreadsheet holds them. */
export function feeRows(rut: string, period: string, boletas: Boleta[]): Cell[][] {
  const [year, month] = period.split('-');
  const rows = boletas.map(({ folio, withheld = 15_250, state = 'VIGENTE', name = 'INÉS PEÑA SOTO' }, index) => {
    const gross = Math.round(withheld / 0.1525);
    const issuer = [rutFromBody(14_200_300), name, 'NO'];
    return [folio ?? index + 1, `15/${month}/${year}`, state, '', ...issuer, gross, withheld, gross - withheld];
  });
  const total = (column: number) =>
    rows.reduce((sum, row) => sum + (row[2] === 'ANULADA' ? 0 : Number(row[column])), 0);
  return [
    [`Contribuyente: VIÑA ÑIRRE SPA\nRUT : ${rut}\nInforme correpondiente al mes  ${month} del año ${year}`],
    ['Boleta', '', '', '', 'Emisor', '', '', 'Honorarios'],
    FEE_HEADER.split(';'),
    ...rows,
    ['Totales* :', '', '', '', '', '', '', total(7), total(8), total(9)],
  ];
}

/** As the SII serves it: HTML in ISO-8859-1, named `.xls`. */
export function feePage(rows: Cell[][]): Buffer {
  const cell = (text: Cell) =>
    String(text).replaceAll('<', '&lt;').replaceAll('ñ', '&ntilde;').replaceAll('\n', '<br>');
  const tr = (row: Cell[]) =>
    String(row[0]).startsWith('Totales')
      ? `<td colspan=7>${row[0]}<td>${row.slice(7).join('<td>')}`
      : row.map((text) => `<td> ${cell(text)} </td>`).join('');
  return Buffer.from(
    `<table>${rows.map((row) => `<tr>${tr(row)}</tr>`).join('\r\n')}</table>(*) No incluye nulas`,
    'latin1',
  );
}

export const feeReport = (rut: string, period: string, boletas: Boleta[]) => feePage(feeRows(rut, period, boletas));

export const FEES_NAME = 'informeMensualREC.xls';

export const WAGE = 1_873_451;

export const payrollCsv = (workers: { tax: Cell; severanceTax?: Cell; loan?: Cell }[]): string =>
  [
    'Rut trabajador(1101);Fecha inicio contrato(1102);Sueldo(2101);Impuesto retenido por remuneraciones(3161);Impuesto retenido por indemnizaciones(cód 3162);Diferencia impuesto reliquidación (3165);Retención préstamo clase media 2020 (Ley 21.252) (3166);Total haberes(5201);Total impuestos(5361)',
    ...workers.map(({ tax, severanceTax = '', loan = '' }, index) =>
      [rutFromBody(16_300_400 + index), '01/03/2020', WAGE, tax, severanceTax, 0, loan, WAGE, 999].join(';'),
    ),
    '',
  ].join('\r\n');

export const payrollName = (rut: string, period: string) => `${rut}_${period.replace('-', '')}.csv`;

export type GiroRow = [period: string, folio: number, dueOn: string, balance: string, state?: string];

/** As copied from the screen. */
export const girosText = (giros: GiroRow[], found = giros.length): string =>
  [
    `Se encontraron ${found} Giro(s)`,
    'Período\tFolio Giro\tFormulario Giro\tFormulario Asociado\tFecha de Emisión\tFecha de Vencimiento\tEstado\tMoneda\tSaldo',
    ...giros.map(([period, folio, dueOn, balance, state = 'Vigente']) =>
      [period, folio, 21, 29, '19/01/2026', dueOn, state, 'Pesos', balance].join('\t'),
    ),
    'Pagar\tVolver',
  ].join('\n');
