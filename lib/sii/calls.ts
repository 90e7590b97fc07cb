import type { Book } from '../domain/books.ts';
import type { Period } from '../domain/period.ts';
import type { Rut } from '../domain/rut.ts';

export type RcvBook = Exclude<Book, 'receipts' | 'purchases-excluded'>;

export interface RegisterKey {
  rut: Rut;
  period: Period;
  book: RcvBook;
}

export interface MonthKey {
  rut: Rut;
  period: Period;
  /** The month has not ended. */
  open: boolean;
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
  | ({ name: 'export' } & RegisterKey)
  | ({ name: 'detail'; type: number } & RegisterKey)
  | ({ name: 'deferred'; type: number; start: boolean } & RegisterKey)
  | { name: 'deferred-file'; rut: Rut; id: string; blob: string }
  | { name: 'returns'; rut: Rut; period: Period }
  | { name: 'return-form'; rut: Rut; folio: string; code: string }
  | { name: 'proposal' | 'ppm-rate'; rut: Rut; period: Period }
  | { name: 'f22-list'; rut: Rut; taxYear: number }
  | { name: 'f22-form' | 'f22-observations'; rut: Rut; taxYear: number; folio: string }
  | { name: 'fee-year'; issued: boolean; rut: Rut; year: number }
  | { name: 'fee-month'; issued: boolean; rut: Rut; period: Period; page: number; cursor: string | null }
  | { name: 'third-party-form'; rut: Rut }
  | { name: 'third-party-month'; rut: Rut; period: Period; page: number }
  | { name: 'notices' | 'letters'; rut: Rut };

type CallNames = readonly SiiCall['name'][];

/** The calls that the RCV's service answers, and counts. */
export const RCV_CALLS: CallNames = ['authorised', 'summary', 'export', 'detail', 'deferred', 'deferred-file'];

/** The SII answers these about whoever signed in or, for the F22's list, as if another RUT had filed none. */
export const HOLDER_CALLS: CallNames = ['third-party-form', 'third-party-month', 'notices', 'letters', 'f22-list'];

/** What may be asked through the analyst's own session: no login, and above all no logout. */
export const TAB_CALLS: CallNames = [
  ...RCV_CALLS,
  ...HOLDER_CALLS,
  'returns',
  'return-form',
  'proposal',
  'ppm-rate',
  'f22-form',
  'f22-observations',
  'fee-year',
  'fee-month',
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
/** A second login, for the Carpeta Tributaria among others. Opening it deletes the `TOKEN` cookie. */
export const SECOND_LOGIN = 'https://www2.sii.cl/oauthsii-v1';
export const RECORDS_ORIGIN = 'https://www4.sii.cl';
export const RCV_PAGE = `${RECORDS_ORIGIN}/consdcvinternetui/`;

const MI_SII = 'https://misiir.sii.cl/cgi_misii/siihome.cgi';
const LOGIN_FORM = `${LOGIN_ORIGIN}/AUT2000/InicioAutenticacion/IngresoRutClave.html?${MI_SII}`;
const RCV_SERVICE = `${RCV_PAGE}services/data/facadeService`;
const F29_PAGE = `${RECORDS_ORIGIN}/propuestaf29ui/`;
const F22_PAGE = `${RECORDS_ORIGIN}/consultaestadof22ui/`;
const FEE_REPORTS = 'https://loa.sii.cl/cgi_IMT';
const THIRD_PARTY_FORM = 'https://zeus.sii.cl/cvc_cgi/bte/bte_indiv_cons?1';
const STC_PAGE = 'https://www2.sii.cl/stc/noauthz';
const STC_SERVICE = 'https://www2.sii.cl/app/stc/recurso/v1';

/** The hosts of the calls that a tab may make. */
export const TAB_ORIGINS = [RCV_PAGE, MI_SII, FEE_REPORTS, THIRD_PARTY_FORM].map((url) => new URL(url).origin);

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

/** An unknown field gets an HTTP 400. */
function f29(method: string, { token }: SessionCookies, period: Period, fields: object): SiiRequest {
  const namespace = `cl.sii.sdi.lob.iva.propuestaf29.data.api.interfaces.FacadeAdapterService/${method}`;
  return postJson(`${F29_PAGE}services/data/facadeAdapterService/${method}`, F29_PAGE, {
    metaData: { namespace, conversationId: token, transactionId: crypto.randomUUID() },
    data: { ...fields, mes: period.slice(5), anno: period.slice(0, 4) },
  });
}

function f22(method: string, { token }: SessionCookies, taxpayer: Rut, fields: object): SiiRequest {
  const namespace = `cl.sii.sdi.lob.renta.consultaestadof22.data.api.interfaces.FacadeService/${method}`;
  return postJson(`${F22_PAGE}services/data/facadeService/${method}`, F22_PAGE, {
    metaData: { namespace, conversationId: token, transactionId: crypto.randomUUID(), page: null },
    data: { ...split(taxpayer), ...fields },
  });
}

const filer = (taxpayer: Rut) => ({ rutContribuyente: split(taxpayer).rut, dv: split(taxpayer).dv });

/** Lists only. Options 42 and 43 open a letter or a notice, which may mark it as read. */
function miSiiList(option: 28 | 40 | 41): SiiRequest {
  const headers = { ...FORM, 'X-Requested-With': 'XMLHttpRequest' };
  return post('https://misiir.sii.cl/cgi_misii/CViewCarta.cgi', MI_SII, headers, `opc=${option}&VIEW=1`);
}

function feeReport(
  span: 'Anual' | 'Mensual',
  of: { rut: Rut; issued: boolean },
  fields: Record<string, string>,
): SiiRequest {
  const { rut, dv } = split(of.rut);
  const query = new URLSearchParams({ rut_arrastre: rut, dv_arrastre: dv, ...fields });
  return get(`${FEE_REPORTS}/TMBCOC_Informe${span}Bhe${of.issued ? '' : 'Rec'}.cgi?${query}`);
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
    case 'annotations':
      return miSiiList(28);
    case 'letters':
      return miSiiList(40);
    case 'notices':
      return miSiiList(41);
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
    case 'export':
      return rcv(call.book === 'sales' ? 'getDetalleVentaExport' : 'getDetalleCompraExport', session(), {
        ...register(call),
        codTipoDoc: 0,
        accionRecaptcha: call.book === 'sales' ? 'RCV_DDETV' : 'RCV_DDETC',
        tokenRecaptcha: NO_CAPTCHA_TOKEN,
      });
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
      // The list is falsely empty without the token, or with another `formId`.
      return f29('getDeclaracionConEstados', session(), call.period, { ...split(call.rut), formId: '2' });
    case 'proposal':
      return f29('getDeclaracionConCondicionesYTipoPropuesta', session(), call.period, {
        ...filer(call.rut),
        formCodigo: '2',
      });
    case 'ppm-rate':
      return f29('getTasaPPMO', session(), call.period, {
        ...filer(call.rut),
        categoriaTributaria: 1,
        tipoFormulario: 'FMNINT',
      });
    case 'f22-list':
      return f22('buscaDeclVgte', session(), call.rut, { periodo: String(call.taxYear) });
    case 'f22-form':
      return f22('f22Compacto', session(), call.rut, { periodo: String(call.taxYear), folio: call.folio });
    case 'f22-observations':
      return f22('situacionObservacion', session(), call.rut, { periodo: call.taxYear, folio: Number(call.folio) });
    case 'fee-year':
      return feeReport('Anual', call, { cbanoinformeanual: String(call.year) });
    case 'fee-month':
      return feeReport('Mensual', call, {
        cbanoinformemensual: call.period.slice(0, 4),
        cbmesinformemensual: call.period.slice(5),
        pagina_solicitada: String(call.page),
        ...(call.cursor && { pagina_sig_codigo: call.cursor }),
      });
    case 'third-party-form':
      return get(THIRD_PARTY_FORM);
    case 'third-party-month': {
      const [ANOM = '', MESM = ''] = call.period.split('-');
      const fields = { TIPO: 'mensual', CNTR: '1', AUTEN: 'RUTCLAVE', PAGINA: String(call.page), MESM, ANOM };
      const url = 'https://zeus.sii.cl/cvc_cgi/bte/bte_indiv_cons2';
      return post(url, THIRD_PARTY_FORM, FORM, new URLSearchParams(fields).toString());
    }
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

/** The page from which a browser may make a call: a tab can only ask its own host. */
export function pageFor(call: SiiCall): string {
  const { url, headers } = requestFor(call, () => ({ token: '', holder: null }));
  return url.startsWith(`${RECORDS_ORIGIN}/`) ? RCV_PAGE : (headers.Referer ?? url);
}
