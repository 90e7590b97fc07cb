import { json, LOGIN_PAGE, page, redirect } from './answers.ts';
import { annotations, endLogout, login, loginForm, miSii, noticeList, startLogout, tokenOf } from './auth.ts';
import { f22Service } from './f22.ts';
import { f29Service, returnForm } from './f29.ts';
import { FAULTS, takeFault } from './faults.ts';
import { feeMonth, feeYear, thirdPartyForm, thirdPartyMonth } from './fees.ts';
import type { Answer, Seen, SiiRequest, World } from './model.ts';
import { captchaSetting, indicator, situation } from './public.ts';
import { deferredFile, rcv, registerOf } from './rcv.ts';

const RCV_SERVICE = 'www4.sii.cl/consdcvinternetui/services/data/facadeService/';
const F29_SERVICE = 'www4.sii.cl/propuestaf29ui/services/data/facadeAdapterService/';
const F22_SERVICE = 'www4.sii.cl/consultaestadof22ui/services/data/facadeService/';
const MI_SII_LISTS = 'misiir.sii.cl/cgi_misii/CViewCarta.cgi';

export function describeRequest(request: SiiRequest): Seen {
  const { url, body, headers } = request;
  const call = /obtenerArchivoBLOB/.exec(url.pathname)?.[0] ?? url.pathname.split('/').findLast(Boolean) ?? '';
  const seen = { call: url.host === 'mindicador.cl' ? 'indicator' : call, at: performance.now(), request };
  const sent = headers['content-type']?.includes('json')
    ? JSON.parse(body)
    : Object.fromEntries(new URLSearchParams(body || url.search));
  const data = sent.data ?? sent;
  if (data.ptributario) return { ...seen, ...registerOf(data) };
  return {
    ...seen,
    ...(data.dv && { rut: `${data.rut ?? data.rutContribuyente}-${data.dv}` }),
    ...(data.anno && { period: `${data.anno}-${data.mes}` }),
    ...(data.ANOM && { period: `${data.ANOM}-${data.MESM}` }),
    ...(data.cbanoinformemensual && { period: `${data.cbanoinformemensual}-${data.cbmesinformemensual}` }),
  };
}

function answerSignedIn(world: World, request: SiiRequest, address: string): Answer {
  const { url, headers, body } = request;
  const holder = world.taxpayers.get(world.sessions.get(tokenOf(request)));
  if (!holder && address === MI_SII_LISTS) return json({ codigoResp: -2 });
  if (!holder) return redirect(`${LOGIN_PAGE}?${url.href}`);
  if (address === 'misiir.sii.cl/cgi_misii/siihome.cgi') return miSii(world, holder);
  if (address === MI_SII_LISTS && body === 'opc=28&VIEW=1') return annotations(holder);
  if (address === MI_SII_LISTS && body === 'opc=40&VIEW=1') return noticeList(holder.letters);
  if (address === MI_SII_LISTS && body === 'opc=41&VIEW=1') return noticeList(holder.notices);
  const [, span, received] = /^loa\.sii\.cl\/cgi_IMT\/TMBCOC_Informe(Anual|Mensual)Bhe(Rec)?\.cgi$/.exec(address) ?? [];
  if (span === 'Anual') return feeYear(holder, url.searchParams, !received);
  if (span === 'Mensual') return feeMonth(world, holder, url.searchParams, !received);
  if (address === 'zeus.sii.cl/cvc_cgi/bte/bte_indiv_cons') return thirdPartyForm();
  if (address === 'zeus.sii.cl/cvc_cgi/bte/bte_indiv_cons2')
    return thirdPartyMonth(world, holder, new URLSearchParams(body));
  if (!headers['user-agent']?.startsWith('Mozilla/')) return page('Acceso denegado.', 403);
  if (address === 'www4.sii.cl/consdcvinternetui/') return page('<h1>Registro de Compras y Ventas</h1>');
  if (address === 'www4.sii.cl/rfiInternet/formCompacto') return returnForm(world, holder, url.searchParams);
  if (address.startsWith(`${RCV_SERVICE}obtenerArchivoBLOB/`))
    return deferredFile(world, holder, address.split('/').slice(-4));
  if (request.method !== 'POST') return page('No existe.', 404);
  if (!headers.accept?.includes('*/*')) return page('Error interno', 500);
  const sent = JSON.parse(body);
  if (address.startsWith(F22_SERVICE)) return f22Service(holder, address.slice(F22_SERVICE.length), sent);
  if (address.startsWith(F29_SERVICE)) return f29Service(world, holder, address.slice(F29_SERVICE.length), sent);
  if (!address.startsWith(RCV_SERVICE) || sent.metaData?.conversationId !== tokenOf(request))
    return page('No existe.', 404);
  return rcv(world, holder, address.slice(RCV_SERVICE.length), sent);
}

function answerDue(world: World, request: SiiRequest): Answer {
  const address = request.url.host + request.url.pathname;
  if (`https://${address}` === LOGIN_PAGE) return loginForm(world);
  if (address === 'zeusr.sii.cl/cgi_AUT2000/CAutInicio.cgi') return login(world, request);
  if (address === 'zeusr.sii.cl/cgi_AUT2000/autTermino.cgi') return startLogout();
  if (address === 'zeusr.sii.cl/cgi_AUT2000/autCierre.cgi') return endLogout(world, request);
  if (address === 'www2.sii.cl/app/stc/recurso/v1/recaptcha/key') return captchaSetting(world);
  if (address === 'www2.sii.cl/app/stc/recurso/v1/consulta/getConsultaData/')
    return situation(world, JSON.parse(request.body));
  const [, name, year] = /^mindicador\.cl\/api\/(\w+)\/(\d{4})$/.exec(address) ?? [];
  if (name) return indicator(world, name, year);
  return /^(misiir|www4|loa|zeus)\./.test(address) ? answerSignedIn(world, request, address) : page('No existe.', 404);
}

export async function answer(world: World, seen: Seen): Promise<Answer> {
  await world.switches.beforeAnswer?.(seen);
  const fault = takeFault(world.switches, seen);
  if (fault?.startsWith('dead-')) world.sessions.delete(tokenOf(seen.request));
  const due = () => answerDue(world, seen.request);
  return fault ? FAULTS[fault](due) : due();
}
