import { compactF29Pdf } from '../support/f29-pdf.ts';
import { dayFirst, file, json, page } from './answers.ts';
import type { Answer, SimulatedTaxpayer, World } from './model.ts';

const LIST_FIELDS = ['rut', 'dv', 'formId', 'mes', 'anno'];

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

export function returnList(holder: SimulatedTaxpayer, { metaData, data }): Answer {
  if (Object.keys(data).some((field) => !LIST_FIELDS.includes(field)) || 'page' in metaData)
    return page('Campo desconocido.', 400);
  if (`${data.rut}-${data.dv}` !== holder.rut)
    return json({
      data: null,
      metaData: { ...metaData, errors: [{ id: '1', descripcion: 'El usuario no esta autorizado' }] },
    });
  const period = `${data.anno}-${data.mes}`;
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
  return json({ data: rows, metaData: { ...metaData, errors: null } });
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
