import { json, LOGIN_PAGE, page, redirect, SECOND_LOGIN_PAGE, scriptRedirect } from './answers.ts';
import type { Answer, FaultKind, Seen, Switches } from './model.ts';
import { EMPTY_OR_TOO_MANY, envelope } from './rcv.ts';

/** Each takes the answer that was due. Over HTTP, status 0 drops the connection. */
export const FAULTS: Record<FaultKind, (due: () => Answer) => Answer | Promise<Answer>> = {
  html: () => page('<h1>Estamos mejorando nuestro sitio</h1>'),
  'empty-object': () => json({}),
  'renamed-fields': (due) => ({
    ...due(),
    body: String(due().body).replace(
      /MntIVA(?=")|retencion_receptor|[a-z]{3}2(?=')|descripcion|listCodPropuestos|cod115|Total Boletas/g,
      'otro',
    ),
  }),
  'short-detail': (due) => {
    const reply = JSON.parse(String(due().body));
    return json({ ...reply, data: reply.data.slice(0, -1) });
  },
  'http-500': () => page('Error interno', 500),
  'http-429': () => page('Demasiadas solicitudes', 429),
  'code-2': () => envelope({}, 2, null, 'Error en la consulta'),
  'code-3': () => envelope({}, 3),
  'code-98': () => envelope({}, 98),
  'code-99': () => envelope({}, 99, null, EMPTY_OR_TOO_MANY),
  captcha: () => page('<form><input name="rutcntr"><div class="g-recaptcha"></div></form>'),
  'captcha-message': () => envelope({}, 2, null, 'No se pudo validar el reCaptcha'),
  throttled: () => page('Se han detectado consultas recurrentes desde su dirección.'),
  'limit-429': () => page('<h1>Error 429</h1><p>Intente más tarde.</p>'),
  'limit-passed': () => page('<p>Usted ha superado el l&iacute;mite de consultas permitidas.</p>'),
  'limit-503': () => page('<p>Se ha superado el límite de solicitudes.</p>', 503),
  'limit-message': () => envelope({}, 2, null, 'Ha superado el límite de consultas'),
  'limit-to-login': () => ({ ...scriptRedirect(LOGIN_PAGE), status: 429 }),
  'null-data': (due) => json({ ...JSON.parse(String(due().body)), data: null, totDocRes: null }),
  'waiting-room': () => redirect('https://salaespera.sii.cl/?c=sii&e=rcv'),
  'queue-it': () => redirect('https://sii.queue-it.net/?c=sii&e=rcv'),
  unavailable: () => redirect('https://www.sii.cl/ayudas/900.html'),
  'cgi-fault': () =>
    page(
      '<title>Error al contribuyente</title><script>alert("Por el momento no se puede responder a sus requerimientos")</script>',
    ),
  'foreign-redirect': () => redirect('https://sii.cl.elsewhere.invalid/'),
  'dead-redirect': () => redirect(LOGIN_PAGE),
  'dead-script': () => scriptRedirect(LOGIN_PAGE),
  'dead-second-login': () => redirect(SECOND_LOGIN_PAGE),
  'dead-401': () => page('', 401),
  'dead-code': () => json({ codigoResp: -2 }),
  'no-rows': () => envelope({}, 0, []),
  reset: () => ({ status: 0, headers: {}, body: '' }),
  hang: () => new Promise(() => {}),
};

/** The first fault that matches, counted as used. */
export function takeFault({ faults }: Switches, seen: Seen): FaultKind | undefined {
  const fault = faults.find(
    (candidate) =>
      candidate.times !== 0 &&
      ['call', 'rut', 'period', 'book'].every((field) => !candidate[field] || candidate[field] === seen[field]),
  );
  if (fault?.times) fault.times--;
  return fault?.kind;
}
