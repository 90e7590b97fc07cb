import { dayFirst, page } from './answers.ts';
import type { Answer, SimulatedTaxpayer } from './model.ts';

const NAMESPACE = 'cl.sii.sdi.lob.renta.consultaestadof22.data.api.interfaces.FacadeService';

export const ACCOUNT = '550123987';
export const STREET = 'PASAJE LOS ÑANDÚES 4410';

/** Unlike the other services, in ISO-8859-1. */
const latinJson = (value: object): Answer => ({
  status: 200,
  headers: { 'content-type': 'application/json' },
  body: Buffer.from(JSON.stringify(value), 'latin1'),
});

export function f22Service(holder: SimulatedTaxpayer, method: string, { metaData, data }): Answer {
  const reply = (found: unknown, more = {}) => latinJson({ data: found, errorMsg: null, metaData, ...more });
  if (metaData?.namespace !== `${NAMESPACE}/${method}`) return reply(null, { errorMsg: 'Acceso no autorizado!' });
  // Somebody else's RUT looks like one that filed nothing.
  const filed = (`${data.rut}-${data.dv}` === holder.rut && holder.f22s?.[data.periodo]) || [];
  if (method === 'buscaDeclVgte') {
    const decls = filed.toReversed().map(({ folio, filedOn }, index) => ({
      folio,
      vgte: index === 0 ? '1' : '0',
      fecIng: dayFirst(filedOn),
      cuenta: ACCOUNT,
      calle: STREET,
    }));
    return reply({ decls: decls.length > 0 ? decls : null, glosas: [] });
  }
  const form = filed.find(({ folio }) => folio === String(data.folio));
  if (!form) return reply(null, { respCod: 2 });
  if (method === 'situacionObservacion' && typeof data.folio === 'number' && typeof data.periodo === 'number')
    return reply(form.observations ?? []);
  if (method !== 'f22Compacto') return page('No existe.', 404);
  const amounts = Object.entries(form.codes).map(([code, value]) => [code, value.toLocaleString('de-DE')]);
  const rows = [['3', holder.rut], ['6', STREET], ['306', ACCOUNT], ...amounts];
  return reply(rows.map(([codigo, valor]) => ({ codigo, valor, glosa: 'Glosa' })));
}
