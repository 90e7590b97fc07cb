import { zipSync } from 'fflate';
import { rutFromBody } from '../../lib/domain/rut.ts';

// The least that each reader takes, for tests that are about what happens after reading.

export interface Line {
  folio: number;
  type?: number;
  rut?: string;
  vat?: number;
}

export const SUPPLIER = rutFromBody(77_100_200);

const table = (header: string, rows: unknown[][], separator = ';') =>
  `${[header.replaceAll(';', separator), ...rows.map((row) => row.join(separator))].join('\n')}\n`;

const rowsOf = (lines: Line[]) =>
  lines.map(({ folio, type = 33, rut = SUPPLIER, vat = 1900 }, index) => {
    const net = Math.round(vat / 0.19);
    return [index + 1, type, rut, 'Maderas Quillay SpA', folio, '04/05/2026', 0, net, vat, net + vat];
  });

export const folios = (...numbers: number[]): Line[] => numbers.map((folio) => ({ folio }));

export const salesCsv = (lines: Line[]) =>
  table(
    'Nro;Tipo Doc;Rut cliente;Razon Social;Folio;Fecha Docto;Monto Exento;Monto Neto;Monto IVA;Monto total',
    rowsOf(lines),
  );

export const purchasesCsv = (lines: Line[]) =>
  table(
    'Nro;Tipo Doc;RUT Proveedor;Razon Social;Folio;Fecha Docto;Monto Exento;Monto Neto;Monto IVA Recuperable;Monto Total',
    rowsOf(lines),
  );

export const f29Csv = (rows: [rut: string, period: string, code: string | number, value?: number][]) =>
  table(
    'RUT;Periodo;Codigo;Valor',
    rows.map(([rut, period, code, value]) => [rut, period, code, value ?? '']),
  );

export const salesName = (rut: string, month = '202605', suffix = '') => `RCV_VENTA_${rut}_${month}${suffix}.csv`;

export const purchasesName = (rut: string, month = '202605', suffix = '') =>
  `RCV_COMPRA_REGISTRO_${rut}_${month}${suffix}.csv`;

export const zipOf = (files: Record<string, string | Uint8Array>) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([name, content]) => [name, Buffer.from(content)])));

const rutCells = (body: number) => rutFromBody(body).split('-');

/** PUB_NOMBRES_PJ. Dates are `DD-MM-YYYY`. */
export const namesList = (rows: [body: number, name: string, start?: string, end?: string][]) =>
  table(
    'RUT;DV;COD_SUBTIPO;RAZON_SOCIAL;FECHA_INICIO_VIG;FECHA_TG_VIG',
    rows.map(([body, name, start = '01-03-2015', end = '']) => [...rutCells(body), 212, name, start, end]),
    '\t',
  );

/** PUB_NOM_ACTECOS. */
export const activitiesList = (rows: [body: number, code: number, description: string][]) =>
  table(
    'RUT;DV;CODIGO ACTIVIDAD;DESC. ACTIVIDAD ECONOMICA;FECHA;AFECTA A IVA;CATEGORIA TRIBUTARIA',
    rows.map(([body, code, description]) => [...rutCells(body), code, description, '01-03-2015', 'S', 1]),
    '\t',
  );

/** PUB_EMPRESAS_PJ. Dates are `YYYY-MM-DD`. */
export const companiesList = (year: number, rows: [body: number, band: number, activity: string, end?: string][]) =>
  table(
    'Año comercial;RUT;DV;Razón social;Tramo según ventas;Fecha término de giro;Actividad económica;Región',
    rows.map(([body, band, activity, end = '']) => [
      year,
      ...rutCells(body),
      `EMPRESA ${body}`,
      band,
      end,
      activity,
      'XVI REGION DE ÑUBLE',
    ]),
    '\t',
  );
