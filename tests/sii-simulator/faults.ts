import { json, LOGIN_PAGE, page, redirect, scriptRedirect } from './answers.ts';
import type { Answer, FaultKind, Seen, Switches } from './model.ts';
import { EMPTY_OR_TOO_MANY, envelope } from './rcv.ts';

/** Each takes the answer that was due. Over HTTP, status 0 drops the connection. */
export const FAULTS: Record<FaultKind, (due: () => Answer) => Answer | Promise<Answer>> = {
  html: () => page('<h1>Estamos mejorando nuestro sitio</h1>'),
  'empty-object': () => json({}),
  'renamed-fields': (due) => ({ ...due(), body: String(due().body).replaceAll('MntIVA"', 'MontoIva"') }),
  'short-detail': (due) => {
    const reply = JSON.parse(String(due().body));
    return json({ ...reply, data: reply.data.slice(1) });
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
  'dead-401': () => page('', 401),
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
