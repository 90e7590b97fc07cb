import { type Boleta, feeRows } from '../support/withholding-files.ts';
import { page } from './answers.ts';
import type { Answer, SimulatedTaxpayer, World } from './model.ts';

const MONTHS = 'ene feb mar abr may jun jul ago sep oct nov dic'.split(' ');
const STATES = { VIGENTE: ['N', 'VIG'], ANULADA: ['S', 'ANUL'] };

/** The same boletas as the downloaded file of them holds. */
const receiptsOf = (rut: string, period: string, boletas: (Boleta & { own?: boolean })[] = []) =>
  feeRows(rut, period, boletas)
    .slice(3, -1)
    .map(([folio, date, state, , issuer, name, , gross, retention, net], index) => {
      const [withheld, own, paid] = boletas[index].own ? [0, retention, gross] : [retention, 0, net];
      const [code, word] = STATES[state] ?? [state, state];
      return { folio, date: String(date), code, word, issuer: String(issuer), name, gross, withheld, own, paid };
    });

const sumOf = (receipts, field: string): number =>
  receipts.reduce((sum, receipt) => sum + (receipt.code === 'S' ? 0 : receipt[field]), 0);

const dotted = (amount) => String(amount).replace(/\B(?=(\d{3})+$)/g, '.');

const quoted = (value) => JSON.stringify(String(value));

function report(
  { rut }: SimulatedTaxpayer,
  year: string,
  values: object,
  rows: object[] = [],
  sums: object[] = [],
): Answer {
  const heading = { rut_arrastre: quoted(Number.parseInt(rut, 10)), anio_consulta: quoted(year), ...values };
  const lines = [
    ...Object.entries(heading).map(([key, value]) => `xml_values['${key}'] = ${value};`),
    ...rows.flatMap((row, index) => [
      ...Object.entries(row).map(([key, value]) => `arr_informe_mensual['${key}_${index + 1}'] = ${value};`),
      ...Object.entries(sums[index]).map(([key, value]) => `xml_values['${key}'] += ${value};`),
    ]),
  ];
  return page(`<script>var xml_values = new Array();\n${lines.join('\n')}</script>`);
}

const feesOf = (holder: SimulatedTaxpayer, issued: boolean) => (issued ? holder.issuedFees : holder.fees);

const isOwn = ({ rut }: SimulatedTaxpayer, query: URLSearchParams) =>
  rut === `${query.get('rut_arrastre')}-${query.get('dv_arrastre')}`;

export function feeYear(holder: SimulatedTaxpayer, query: URLSearchParams, issued: boolean): Answer {
  if (!isOwn(holder, query)) return page('No tiene permiso para esta consulta.');
  const year = query.get('cbanoinformeanual');
  const cells = MONTHS.flatMap((name, index) => {
    const period = `${year}-${String(index + 1).padStart(2, '0')}`;
    const receipts = receiptsOf(holder.rut, period, holder.yearlyFees?.[period] ?? feesOf(holder, issued)?.[period]);
    const annulled = receipts.filter(({ code }) => code === 'S').length;
    const columns = [
      sumOf(receipts, 'gross'),
      sumOf(receipts, 'withheld'),
      sumOf(receipts, 'own'),
      0,
      0,
      receipts.length - annulled,
      annulled,
    ];
    return columns.map((value, column) => [`${name}${column + 1}`, quoted(receipts.length > 0 ? value : '')]);
  });
  return report(holder, year, Object.fromEntries(cells));
}

export function feeMonth(
  { switches }: World,
  holder: SimulatedTaxpayer,
  query: URLSearchParams,
  issued: boolean,
): Answer {
  if (!isOwn(holder, query) || !query.has('pagina_solicitada')) return page('No tiene permiso para esta consulta.');
  const [year, month] = [query.get('cbanoinformemensual'), query.get('cbmesinformemensual')];
  const all = receiptsOf(holder.rut, `${year}-${month}`, feesOf(holder, issued)?.[`${year}-${month}`]);
  const { feesPerPage, secondFeePage } = switches;
  const index = secondFeePage ? Math.max(0, Number(query.get('pagina_solicitada')) - secondFeePage + 1) : 0;
  const shown = all.slice(index * feesPerPage, (index + 1) * feesPerPage);
  const rows = shown.map((receipt) => ({
    nroboleta: quoted(receipt.folio),
    [issued ? 'rutreceptor' : 'rutemisor']: quoted(receipt.issuer.slice(0, -2)),
    [issued ? 'dvreceptor' : 'dvemisor']: quoted(receipt.issuer.at(-1)),
    [issued ? 'nombrereceptor' : 'nombre_emisor']: quoted(receipt.name),
    ...(issued && { retencion_emisor: `formatMiles(${quoted(receipt.own)},'.')` }),
    fecha_boleta: quoted(receipt.date),
    totalhonorarios: `formatMiles(${quoted(receipt.gross)},'.')`,
    retencion_receptor: `formatMiles(${quoted(receipt.withheld)},'.')`,
    honorariosliquidos: quoted(dotted(receipt.paid)),
    estado: quoted(receipt.code),
  }));
  const values = {
    mes_consulta: quoted(month),
    total_boletas: quoted(all.length),
    suma_honorarios: 0,
    suma_retencion_receptor: 0,
    pagina_sig_codigo: quoted(`c${index}`),
  };
  const sums = shown.map(({ code, gross, withheld }) => {
    const counts = code !== 'S' || switches.annulledFeesAdd;
    return { suma_honorarios: counts ? gross : 0, suma_retencion_receptor: counts ? withheld : 0 };
  });
  return report(holder, year, values, rows, sums);
}

export const thirdPartyForm = () => page('<form name="form1"><input name="MESM"><input name="ANOM"></form>');

export function thirdPartyMonth({ switches }: World, holder: SimulatedTaxpayer, form: URLSearchParams): Answer {
  if (form.get('CNTR') !== '1' || form.get('TIPO') !== 'mensual') return page('No existe.', 404);
  const period = `${form.get('ANOM')}-${form.get('MESM')}`;
  const all = receiptsOf(holder.rut, period, holder.thirdPartyFees?.[period]);
  const number = Number(form.get('PAGINA'));
  const shown = all.slice((number - 1) * switches.feesPerPage, number * switches.feesPerPage);
  const tr = (cells: unknown[]) => `<tr>${cells.map((cell) => `<td><font>${cell}</font></td>`).join('')}</tr>`;
  const rows = shown.map(({ folio, word, date, issuer, name, gross, withheld, paid }) => {
    const day = date.replaceAll('/', '-');
    const amounts = [gross, withheld, paid].map(dotted);
    return tr([
      '<a href="#"><img></a>',
      folio,
      `<a>${word}</a>`,
      day,
      holder.rut,
      holder.name,
      day,
      issuer,
      name,
      ...amounts,
    ]);
  });
  const totals = tr(['(*)Totales', ...['gross', 'withheld', 'paid'].map((field) => dotted(sumOf(shown, field)))]);
  return page(`<table><tr><td><h1>INFORME BTE's EMITIDAS</h1><b>Total Boletas :</b>&nbsp;${all.length}
    <table>${tr('Ver N° Estado Fecha Rut Nombre Fecha Rut Nombre Brutos Retenidos Pagado'.split(' '))}${rows.join('')}${totals}</table>
    </td></tr></table>`);
}
