import type { Book } from '../domain/books.ts';
import type { Period } from '../domain/period.ts';
import type { Rut } from '../domain/rut.ts';

export type RcvBook = Exclude<Book, 'receipts' | 'purchases-excluded'>;

export interface RegisterKey {
  rut: Rut;
  period: Period;
  book: RcvBook;
}

/** The allow-list. The same services also file returns and reject invoices: no call here can name those methods. */
export type SiiCall =
  | { name: 'login-form' }
  | { name: 'login'; rut: Rut; clave: string }
  | { name: 'logout' }
  | { name: 'profile' }
  | { name: 'annotations' }
  | { name: 'captcha-setting' }
  | { name: 'situation'; rut: Rut }
  | { name: 'authorised' }
  | ({ name: 'summary' } & RegisterKey)
  | ({ name: 'detail'; type: number } & RegisterKey)
  | ({ name: 'deferred'; type: number; start: boolean } & RegisterKey)
  | { name: 'deferred-file'; rut: Rut; id: string; blob: string }
  | { name: 'returns'; rut: Rut; period: Period }
  | { name: 'return-form'; rut: Rut; folio: string; code: string };

/** What may be asked through the analyst's own session: no login, and above all no logout. */
export const TAB_CALLS: readonly SiiCall['name'][] = [
  'authorised',
  'summary',
  'detail',
  'deferred',
  'deferred-file',
  'returns',
  'return-form',
];

/** What a request takes from the session's cookies. */
export interface SessionCookies {
  token: string;
  /** Who signed in, without the check digit. */
  holder: string | null;
}

export interface SiiRequest {
  method: 'GET' | 'POST';
  url: string;
  headers: Record<string, string>;
  body?: string;
}

export const LOGIN_ORIGIN = 'https://zeusr.sii.cl';
export const RECORDS_ORIGIN = 'https://www4.sii.cl';
export const RCV_PAGE = `${RECORDS_ORIGIN}/consdcvinternetui/`;

const MI_SII = 'https://misiir.sii.cl/cgi_misii/siihome.cgi';
const LOGIN_FORM = `${LOGIN_ORIGIN}/AUT2000/InicioAutenticacion/IngresoRutClave.html?${MI_SII}`;
const RCV_SERVICE = `${RCV_PAGE}services/data/facadeService`;
const F29_PAGE = `${RECORDS_ORIGIN}/propuestaf29ui/`;
const STC_PAGE = 'https://www2.sii.cl/stc/noauthz';
const STC_SERVICE = 'https://www2.sii.cl/app/stc/recurso/v1';

/** A bare `application/json` gets an HTTP 500. */
const ACCEPT_JSON = 'application/json, text/plain, */*';
const FORM = { 'Content-Type': 'application/x-www-form-urlencoded' };
/** What the SII's own page sends in place of a captcha, which it does not load. */
const NO_CAPTCHA_TOKEN = 't-o-k-e-n-web';

const STATES: Record<RcvBook, string> = {
  sales: 'REGISTRO',
  purchases: 'REGISTRO',
  'purchases-pending': 'PENDIENTE',
  'purchases-claimed': 'RECLAMADO',
};

const get = (url: string, headers: Record<string, string> = {}): SiiRequest => ({ method: 'GET', url, headers });

const post = (url: string, page: string, headers: Record<string, string>, body: string): SiiRequest => ({
  method: 'POST',
  url,
  headers: { ...headers, Origin: new URL(page).origin, Referer: page },
  body,
});

const postJson = (url: string, page: string, body: object): SiiRequest =>
  post(url, page, { 'Content-Type': 'application/json', Accept: ACCEPT_JSON }, JSON.stringify(body));

function split(taxpayer: Rut): { rut: string; dv: string } {
  const [rut = '', dv = ''] = taxpayer.split('-');
  return { rut, dv };
}

function rcv(method: string, { token }: SessionCookies, data: object): SiiRequest {
  const namespace = `cl.sii.sdi.lob.diii.consdcv.data.api.interfaces.FacadeService/${method}`;
  const metaData = { namespace, conversationId: token, transactionId: crypto.randomUUID(), page: null };
  return postJson(`${RCV_SERVICE}/${method}`, RCV_PAGE, { metaData, data });
}

const register = ({ rut, period, book }: RegisterKey) => ({
  rutEmisor: split(rut).rut,
  dvEmisor: split(rut).dv,
  ptributario: period.replace('-', ''),
  estadoContab: STATES[book],
  operacion: book === 'sales' ? 'VENTA' : 'COMPRA',
});

/** The list is falsely empty without the token or with another `formId`, and an unknown field gets an HTTP 400. */
function returnList(rut: Rut, period: Period, { token }: SessionCookies): SiiRequest {
  const method = 'getDeclaracionConEstados';
  const namespace = `cl.sii.sdi.lob.iva.propuestaf29.data.api.interfaces.FacadeAdapterService/${method}`;
  return postJson(`${F29_PAGE}services/data/facadeAdapterService/${method}`, F29_PAGE, {
    metaData: { namespace, conversationId: token, transactionId: crypto.randomUUID() },
    data: { ...split(rut), formId: '2', mes: period.slice(5), anno: period.slice(0, 4) },
  });
}

/** Values from a reply go into this path, so none may climb out of it. */
function pathOf(...segments: string[]): string {
  if (segments.some((segment) => /^\.*$/.test(segment))) throw new Error('Not a path segment');
  return segments.map(encodeURIComponent).join('/');
}

export function requestFor(call: SiiCall, session: () => SessionCookies): SiiRequest {
  switch (call.name) {
    case 'login-form':
      return get(LOGIN_FORM);
    case 'login': {
      const fields = new URLSearchParams({ ...split(call.rut), referencia: MI_SII });
      fields.append('411', '');
      fields.append('rutcntr', call.rut);
      fields.append('clave', call.clave);
      return post(`${LOGIN_ORIGIN}/cgi_AUT2000/CAutInicio.cgi`, LOGIN_FORM, FORM, fields.toString());
    }
    case 'logout':
      return get(`${LOGIN_ORIGIN}/cgi_AUT2000/autTermino.cgi`);
    case 'profile':
      return get(MI_SII);
    case 'annotations': {
      const headers = { ...FORM, 'X-Requested-With': 'XMLHttpRequest' };
      return post('https://misiir.sii.cl/cgi_misii/CViewCarta.cgi', MI_SII, headers, 'opc=28&VIEW=1');
    }
    case 'captcha-setting':
      return get(`${STC_SERVICE}/recaptcha/key`, { Accept: ACCEPT_JSON, Referer: STC_PAGE });
    case 'situation': {
      // One space is what the SII's page sends while its captcha is switched off.
      const body = { ...split(call.rut), reAction: 'consultaSTC', reToken: ' ' };
      return postJson(`${STC_SERVICE}/consulta/getConsultaData/`, STC_PAGE, body);
    }
    case 'authorised':
      return rcv('getDcvEmpresasAutorizadas', session(), {});
    case 'summary':
      return rcv('getResumen', session(), { ...register(call), busquedaInicial: true });
    case 'detail':
      return rcv(call.book === 'sales' ? 'getDetalleVenta' : 'getDetalleCompra', session(), {
        ...register(call),
        codTipoDoc: String(call.type),
        accionRecaptcha: call.book === 'sales' ? 'RCV_DETV' : 'RCV_DETC',
        tokenRecaptcha: NO_CAPTCHA_TOKEN,
      });
    case 'deferred':
      return rcv('getCtrlAsync', session(), {
        ...register(call),
        codTipoDoc: String(call.type),
        generaCtrl: call.start,
        totDoc: 0,
        accionRecaptcha: '',
        tokenRecaptcha: '',
      });
    case 'deferred-file': {
      const { rut } = split(call.rut);
      const path = pathOf(call.blob, session().holder ?? rut, rut, call.id);
      return get(`${RCV_SERVICE}/obtenerArchivoBLOB/${path}`, { Referer: RCV_PAGE });
    }
    case 'returns':
      return returnList(call.rut, call.period, session());
    case 'return-form': {
      const query = new URLSearchParams({
        folio: call.folio,
        rut: split(call.rut).rut,
        form: '029',
        codInt: call.code,
      });
      return get(`${RECORDS_ORIGIN}/rfiInternet/formCompacto?${query}`, { Referer: F29_PAGE });
    }
    default:
      throw new Error('Not an allowed call');
  }
}
