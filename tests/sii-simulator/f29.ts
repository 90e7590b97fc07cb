import { compactF29Pdf } from '../support/f29-pdf.ts';
import { dayFirst, file, json, page } from './answers.ts';
import type { Answer, SimulatedTaxpayer, World } from './model.ts';

/** Of what the SII proposes, the codes that invented returns have. It proposes no total. */
const PROPOSED = ['110', '111', '502', '503', '504', '509', '510', '519', '520', '527', '528', '563'];

const keyOf = (folio: string) => `${folio}41`;

function returnsOf(taxpayer: SimulatedTaxpayer) {
  const originals = taxpayer.months.flatMap(({ period, f29 }) => (f29.state === 'filed' ? [{ period, ...f29 }] : []));
  const corrections = Object.entries(taxpayer.corrections ?? {}).map(([period, correction]) => ({
    period,
    ...correction,
    correction: true,
  }));
  return [...corrections, ...originals];
}

function returnList({ switches }: World, holder: SimulatedTaxpayer, period: string, { metaData, data }) {
  const filed = returnsOf(holder)
    .filter((other) => other.period === period)
    .map(({ folio, filedOn, codes }) => ({
      folio: Number(folio),
      codigo: keyOf(folio),
      estado: 'Vigente',
      estadoDeclaracionId: 1,
      monto: codes[91] ?? 0,
      declFechaCreacion: `${dayFirst(filedOn)} 10:15:00`,
    }));
  const falselyEmpty = !metaData.conversationId || data.formId !== '2';
  const rows = falselyEmpty ? [] : [...(holder.otherListRows?.[period] ?? []), ...filed];
  return rows.length === 0 && switches.emptyReturns === 'null' ? null : rows;
}

/** The month's own return stands in for what its registers give. */
const codesOf = (holder: SimulatedTaxpayer, period: string) =>
  returnsOf(holder).findLast((other) => other.period === period)?.codes;

function proposal({ switches }: World, holder: SimulatedTaxpayer, period: string) {
  const codes = codesOf(holder, period);
  if (!codes && switches.emptyProposal === 'null') return null;
  const amounts = PROPOSED.filter((code) => codes?.[code]).map((codigo) => ({ codigo, valor: String(codes[codigo]) }));
  const identity = [
    { codigo: '01', valor: holder.name },
    { codigo: '09', valor: '912345678' },
  ];
  return {
    tipopropuesta: codes ? 40 : 48,
    listCodPropuestos: codes ? [...amounts, identity[1]] : switches.emptyProposal === 'null-list' ? null : [],
    listCodBase: identity,
    resultadoCalculoPP29: { traza: holder.rut },
  };
}

const ppmRate = (_: World, holder: SimulatedTaxpayer) => ({
  cod115: String(returnsOf(holder).at(-1)?.codes[115] ?? ''),
  cod563: null,
  cod563Propuesto: null,
  tasaIDPC: '27.0',
});

/** Each method, with the fields that it takes beside the month. */
const METHODS = {
  getDeclaracionConEstados: [returnList, ['rut', 'dv', 'formId']],
  getDeclaracionConCondicionesYTipoPropuesta: [proposal, ['rutContribuyente', 'dv', 'formCodigo']],
  getTasaPPMO: [ppmRate, ['rutContribuyente', 'dv', 'categoriaTributaria', 'tipoFormulario']],
};

export function f29Service(world: World, holder: SimulatedTaxpayer, method: string, sent): Answer {
  if (!METHODS[method]) return page('No existe.', 404);
  const [answer, fields] = METHODS[method];
  const { mes, anno, ...data } = sent.data;
  if (Object.keys(data).sort().join() !== fields.toSorted().join() || 'page' in sent.metaData)
    return page('Campo desconocido.', 400);
  const isOwn = `${data.rut ?? data.rutContribuyente}-${data.dv}` === holder.rut;
  const errors = isOwn ? null : [{ id: '1', descripcion: 'El usuario no esta autorizado' }];
  return json({
    data: isOwn ? answer(world, holder, `${anno}-${mes}`, sent) : null,
    metaData: { ...sent.metaData, errors },
  });
}

export function returnForm({ switches }: World, holder: SimulatedTaxpayer, query: URLSearchParams): Answer {
  const filed = returnsOf(holder).find(({ folio }) => folio === query.get('folio'));
  if (!filed || query.get('codInt') !== keyOf(filed.folio) || !holder.rut.startsWith(`${query.get('rut')}-`))
    return page('No está autorizado para realizar esta acción');
  const codes = { ...filed.codes };
  if (switches.postponeVat && codes[89] > 0) {
    for (const total of [595, 547, 91]) if (total in codes) codes[total] -= codes[89];
    Object.assign(codes, { 755: codes[89], 89: 0 });
  }
  return file('application/pdf', compactF29Pdf({ rut: holder.rut, name: holder.name, ...filed, codes }));
}
