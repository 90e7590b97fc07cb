import { randomBytes } from 'node:crypto';
import { dayFirst, json, page, redirect, scriptRedirect } from './answers.ts';
import type { Answer, SiiRequest, SimulatedNotice, SimulatedTaxpayer, World } from './model.ts';

const MAX_SESSIONS = 10;
const REASONS = {
  20: 'La Clave Tributaria ingresada no es correcta.',
  27: 'Usted ha superado el máximo de sesiones autenticadas.',
};

export const tokenOf = ({ headers }: SiiRequest) => /(?:^|; )TOKEN=([^;]+)/.exec(headers.cookie ?? '')?.[1];

const CAPTCHAS = {
  none: '',
  mentioned: `<!-- <div class="g-recaptcha"></div> --><a href="/ayuda/captcha.html">Ayuda</a>
    <script>for (let i=0;i<usaCaptcha;i++) alert('Complete el captcha'); const old = '<input name="captcha">';</script>`,
  widget: '<div class="g-recaptcha" data-sitekey="k"></div>',
  field: '<input name="txt_captcha">',
  service: '<script src="/recaptcha/enterprise.js?render=k"></script>',
};

export const loginForm = ({ switches }: World) =>
  page(`<form id="myform" method="post" action="/cgi_AUT2000/CAutInicio.cgi">
    <input id="rutcntr" name="rutcntr"><input id="clave" name="clave" type="password">
    <button id="bt_ingresar">Ingresar</button>${CAPTCHAS[switches.loginCaptcha]}</form>`);

function loginError({ switches }: World, code: number): Answer {
  const text = `${REASONS[code] ?? 'No fue posible autenticarlo.'} El código de este mensaje es 01.01.203.500.720.${code}`;
  return page(
    switches.loginErrorIn === 'alert' ? `<script>alert('${text}');history.back()</script>` : `<p>${text}</p>`,
  );
}

/** Gives the new session's cookies. */
export function openSession(world: World, rut: string): Record<string, string> {
  const token = randomBytes(9).toString('hex').toUpperCase();
  world.sessions.set(token, rut);
  world.tokens.push(token);
  const [body, dv] = rut.split('-');
  return {
    TOKEN: token,
    CSESSIONID: token,
    RUT_NS: body,
    DV_NS: dv,
    'NETSCAPE_LIVEWIRE.rut': body,
    'NETSCAPE_LIVEWIRE.rutm': body,
  };
}

export function login(world: World, { body, headers }: SiiRequest): Answer {
  const form = new URLSearchParams(body);
  const isWhole = ['referencia', '411', 'rutcntr'].every((field) => form.has(field));
  if (!isWhole || headers.origin !== 'https://zeusr.sii.cl' || !headers.referer) return loginError(world, 1);
  if (world.switches.loginCode !== null) return loginError(world, world.switches.loginCode);
  const rut = `${form.get('rut')}-${form.get('dv')}`;
  if (world.taxpayers.get(rut)?.clave !== form.get('clave')) return loginError(world, 20);
  if ([...world.sessions.values()].filter((other) => other === rut).length >= MAX_SESSIONS)
    return loginError(world, 27);

  const scope = world.switches.realCookieScope ? '; Domain=.sii.cl; Secure' : '';
  const answer = scriptRedirect(form.get('referencia'));
  answer.headers['set-cookie'] = Object.entries(openSession(world, rut)).map(
    ([name, value]) => `${name}=${value}; Path=/${scope}`,
  );
  return answer;
}

/** The session ends only for a client that follows the redirect. */
export const startLogout = () => redirect('https://zeusr.sii.cl/cgi_AUT2000/autCierre.cgi');

export function endLogout(world: World, request: SiiRequest): Answer {
  world.sessions.delete(tokenOf(request));
  return page('<p>Sesión cerrada.</p>');
}

export function miSii({ switches }: World, taxpayer: SimulatedTaxpayer): Answer {
  const [rut, dv] = (switches.profileOf ?? taxpayer.rut).split('-');
  const contribuyente = {
    rut,
    dv,
    razonSocial: taxpayer.name,
    personaEmpresa: 'EMPRESA',
    segmentoDescripcion: 'PEQUEÑA EMPRESA',
    glosaActividad: 'VENTA DE MATERIALES {AL POR MAYOR}',
    unidadOperativaDescripcion: 'ÑUÑOA',
    fechaInicioActividades: taxpayer.start && `${taxpayer.start} 00:00:00.0`,
    fechaTerminoGiro: null,
    autorizadoDeclararDia20: 'S',
  };
  return page(`<script src="https://static.queue-it.net/script/queueclient.min.js"></script>
    <script>var DatosCntrNow = ${JSON.stringify({ contribuyente, atributos: taxpayer.attributes ?? [], alertas: [] }).replaceAll('\\u001a', '\x1a')};</script>`);
}

export function annotations({ annotations = [] }: SimulatedTaxpayer): Answer {
  const objSalida = annotations.map(({ code, date, html }) => ({
    taltCodigo: code,
    fechaActivacion: dayFirst(date),
    glosaSubstr: html,
  }));
  return json(objSalida.length > 0 ? { codigo: 0, objSalida } : { codigo: 97 });
}

export function noticeList(notices: SimulatedNotice[] = []): Answer {
  if (notices.length === 0) return json({ estado: 1403, glosa: 'No existen registros', data: [], metaData: null });
  const data = notices.map(({ id, title, date }) => ({
    id: String(id),
    descripcion: title,
    fecha: Date.parse(`${date}T22:30-03:00`),
    periodo: null,
    tipo: '4',
    descTipo: 'AVISO',
  }));
  return json({ estado: 0, glosa: 'OK', data, metaData: { page: { fullSize: data.length, lastPageIndex: 1 } } });
}
