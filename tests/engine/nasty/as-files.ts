import { formatDate } from '../../../lib/domain/calendar-date.ts';
import { rutBody, rutFromBody } from '../../../lib/domain/rut.ts';
import { csvText, registerCsv, siiDate, summaryCsv } from '../../../server/tax/invented/register-csv.ts';
import { feeReport } from '../../support/withholding-files.ts';
import type { Doc, Giro, Ledger, Month, Taxpayer } from '../oracle/model.ts';
import { totalOf } from './as-records.ts';

const sharedCells = (doc: Doc) => ({
  ...{ 'Tipo Doc': doc.type, 'Razon Social': 'Comercial Inventada SpA', Folio: doc.folio },
  ...{ 'Fecha Docto': siiDate(doc.date), 'Monto Exento': doc.exempt, 'Monto Neto': doc.net },
});

const CELLS = {
  sales: (doc: Doc) => ({
    ...{
      'Tipo Venta': doc.saleCategory ? 'Activo Fijo' : 'Del Giro',
      'Rut cliente': doc.rut,
      'Monto IVA': doc.vat,
      'Monto total': totalOf(doc),
    },
    [doc.retainedVat === doc.vat ? 'IVA Retenido Total' : 'IVA Retenido Parcial']: doc.retainedVat,
    ...{ 'IVA Terceros': doc.thirdPartyVat, 'Tipo Docto. Referencia': doc.referenceType || '' },
    ...{ 'Folio Docto. Referencia': doc.referenceFolio, 'IVA fuera de plazo': doc.lateVat },
    ...{ 'Neto Comision Liquid. Factura': doc.commissionNet, 'IVA Comision Liquid. Factura': doc.commissionVat },
    'RUT Emisor Liquid. Factura': doc.settlementIssuer ? rutFromBody(doc.settlementIssuer) : '-',
    ...{ 'Codigo Otro Imp.': doc.taxes?.[0].code, 'Valor Otro Imp.': doc.taxes?.[0].amount },
  }),
  purchases: (doc: Doc) => ({
    ...{ 'Tipo Compra': doc.commonUseVat ? 'IVA Uso Común' : 'Del Giro', 'RUT Proveedor': doc.rut },
    ...{ 'Monto IVA Recuperable': doc.vat, 'Monto Iva No Recuperable': doc.nonRecoverableVat || '' },
    ...{ 'Monto Total': totalOf(doc), 'IVA uso Comun': doc.commonUseVat || '' },
    'IVA No Retenido': doc.retainedVat && doc.vat - doc.retainedVat,
    ...{ 'Codigo Otro Impuesto': doc.taxes?.[0].code, 'Valor Otro Impuesto': doc.taxes?.[0].amount },
    // Every other retention shows only in the total and in what was not retained.
    ...(doc.retainedVat > 0 &&
      doc.folio % 2 === 0 && {
        'Codigo Otro Impuesto': doc.retainedVat === doc.vat ? 15 : 30,
        'Valor Otro Impuesto': doc.retainedVat,
      }),
  }),
};

function registerText(book: keyof typeof CELLS, { documents, unreadableRows }: Ledger): string {
  const header = registerCsv(book, []).trim();
  const line = (cells: object) =>
    header
      .split(';')
      .map((name) => `${cells[name] ?? ''};`)
      .join('');
  const rows = documents.map((doc, at) => line({ Nro: at + 1, ...sharedCells(doc), ...CELLS[book](doc) }));
  const unreadable = line({ Nro: rows.length + 1, 'Tipo Doc': 33, Folio: 1, 'Monto Neto': 'ilegible' });
  return csvText(header, unreadableRows ? [...rows, unreadable] : rows);
}

function* registerFiles(rut: string, month: Month) {
  const stamp = month.period.replace('-', '');
  for (const [book, prefix] of [
    ['sales', 'VENTA'],
    ['purchases', 'COMPRA_REGISTRO'],
  ] as const) {
    const ledger = month[book];
    if (ledger)
      yield [`RCV_${prefix}_${rut}_${stamp}${ledger.singleType ? '_33' : ''}.csv`, registerText(book, ledger)];
  }
  const rows = month.salesSummary?.map((row) => ({ ...row, total: row.exempt + row.net + row.vat }));
  if (rows) yield [`RCV_RESUMEN_VENTA_${rutBody(rut)}_${stamp}.csv`, summaryCsv('sales', rows)];
}

function returnRows(rut: string, { period, returns }: Month): string[] {
  if (returns?.length === 0) return [`${rut};${period};;;SIN DECLARACION;`];
  return (returns ?? []).flatMap(({ filedOn, originalFiledOn, codes }) =>
    Object.entries({ ...codes, 9906: originalFiledOn && siiDate(originalFiledOn) })
      .filter(([code, value]) => value || code === '91')
      .map(([code, value]) => `${rut};${period};${filedOn.replaceAll('-', '')};${siiDate(filedOn)};${code};${value}`),
  );
}

const giroRow = ({ period, form, dueOn, balance }: Giro, at: number): string =>
  [period, at + 1, form, siiDate(dueOn), balance].join(';');

/** The taxpayer as the SII's downloads, its list of companies and an F29 table: each file's name and text. */
export function asFiles({ rut, start, suppliers, months, giros }: Taxpayer): string[][] {
  const listed = Object.entries({ ...suppliers, [rut]: { start, end: null } }).map(([company, { start, end }]) =>
    [...company.split('-'), 212, 'INVENTADA SPA', formatDate(start ?? ''), formatDate(end ?? '')].join('\t'),
  );
  const returns = months.flatMap((month) => returnRows(rut, month));
  return [
    ...months.flatMap((month) => [...registerFiles(rut, month)]),
    ...(returns.length > 0
      ? [[`F29_${rut}.csv`, csvText('RUT;Periodo;Folio;Fecha Presentacion;Codigo;Valor', returns)]]
      : []),
    ...months.flatMap(({ period, fees }) =>
      fees === undefined ? [] : [[`${period}.xls`, feeReport(rut, period, [{ withheld: fees }]).toString('latin1')]],
    ),
    ...(giros
      ? [
          [
            'giros.csv',
            csvText('Período;Folio Giro;Formulario Asociado;Fecha de Vencimiento;Saldo', giros.map(giroRow)),
          ],
        ]
      : []),
    ['PUB_NOMBRES_PJ.txt', csvText('RUT\tDV\tCOD_SUBTIPO\tRAZON_SOCIAL\tFECHA_INICIO_VIG\tFECHA_TG_VIG', listed)],
  ];
}
