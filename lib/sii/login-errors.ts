/**
 * `rejected` blocks every further attempt until a person replaces the clave. `try-later` is not the clave's fault.
 * `unclear` may be either, so only a person may try again.
 */
export interface LoginError {
  verdict: 'rejected' | 'try-later' | 'unclear';
  message: string;
  hint: string;
}

const REPLACE = 'Sereno no la volverá a probar hasta que la reemplaces.';

/** By the last number of the SII's message code, from its own table of authentication errors. */
const KNOWN: [codes: number[], verdict: LoginError['verdict'], message: string][] = [
  [[20], 'rejected', `El SII rechazó la clave tributaria: no es correcta. Confírmala con tu cliente. ${REPLACE}`],
  [
    [55],
    'rejected',
    `El SII rechazó la clave tributaria y avisa que quedan tres intentos antes de bloquearla. Confírmala con tu cliente. ${REPLACE}`,
  ],
  [
    [9, 19],
    'rejected',
    `El SII bloqueó la clave tributaria por intentos fallidos. Espera una hora y confírmala con tu cliente: después habrá un solo intento. ${REPLACE}`,
  ],
  [
    [39],
    'rejected',
    'Este contribuyente solo puede ingresar al SII con certificado digital. Quita la clave y usa «Sincronizar desde esta sesión», o sube sus archivos.',
  ],
  [
    [58],
    'rejected',
    'El SII no permite usar la clave de un titular fallecido hace más de tres años. Quita la clave y sube sus archivos.',
  ],
  [
    [27],
    'try-later',
    'El contribuyente superó el máximo de sesiones abiertas en el SII. La clave no tiene problemas: inténtalo de nuevo en una o dos horas.',
  ],
  [[28, 29, 71], 'try-later', 'El SII dio la sesión por vencida al ingresar. Inténtalo de nuevo.'],
  [[3, 7, 12], 'try-later', 'El ingreso al SII no está disponible por el momento. Inténtalo más tarde.'],
  [
    [1, 2, 4, 5, 11, 13, 14, 23, 26, 30],
    'try-later',
    'El SII tuvo un error pasajero al ingresar. Inténtalo de nuevo en unos minutos.',
  ],
];

export const unclearLogin = (hint: string): LoginError => ({
  verdict: 'unclear',
  message:
    'No quedó claro si el SII aceptó la clave tributaria. Compruébala en sii.cl y evalúa de nuevo: el monitoreo no la volverá a probar por su cuenta.',
  hint,
});

export function loginErrorOf(code: number): LoginError {
  const [, verdict, message] = KNOWN.find(([codes]) => codes.includes(code)) ?? [];
  const hint = `login code ${code}`;
  if (verdict && message) return { verdict, message, hint };
  // A refusal that we cannot read may count towards a block, like a wrong clave.
  return {
    verdict: 'rejected',
    message: `El SII rechazó el ingreso con el código ${code}. Prueba la clave tributaria en sii.cl. ${REPLACE}`,
    hint,
  };
}

/** The code's middle numbers vary between sightings, and the text may sit inside a script. */
export function loginCodeIn(page: string): number | null {
  const code = /de este mensaje es\D{0,20}(?:\d+\.)+(\d+)/i.exec(page)?.[1];
  if (code) return Number(code);
  if (/Clave Tributaria ingresada no es correcta/i.test(page)) return 20;
  return /ximo de sesiones autenticadas/i.test(page) ? 27 : null;
}
