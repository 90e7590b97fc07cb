const UPLOAD_INSTEAD = 'descarga los archivos desde sii.cl y súbelos';

/** Every way in which a call ends as "could not check", with what to do about it. */
export const FAILURE_MESSAGES = {
  captcha: `El SII pidió un captcha, y Sereno no los resuelve. Inténtalo más tarde o ${UPLOAD_INSTEAD}.`,
  'waiting-room': 'El SII está ocupado y activó su sala de espera. Inténtalo más tarde.',
  throttled: 'El SII limitó las consultas por su frecuencia.',
  'signed-out': 'La sesión en el SII se cerró antes de terminar. Inténtalo de nuevo: seguirá donde quedó.',
  unavailable: 'El SII no está disponible por el momento. Inténtalo más tarde.',
  unreachable: 'No se pudo conectar con el SII. Revisa la conexión e inténtalo de nuevo.',
  timeout: 'El SII no respondió a tiempo. Inténtalo más tarde.',
  'not-authorised': 'El SII no autoriza a esta sesión a ver los datos del contribuyente. Ingresa con su propia clave.',
  'other-taxpayer': 'El SII abrió la sesión de otro RUT, así que no se leyó nada. Revisa el RUT y su clave.',
  'out-of-range': 'El SII no entrega ese período.',
  'count-mismatch': `El detalle que entregó el SII no cuadra con su resumen. Inténtalo de nuevo o ${UPLOAD_INSTEAD}.`,
  deferred: `El mes es grande y el SII no entregó su descarga diferida. Inténtalo más tarde o ${UPLOAD_INSTEAD}.`,
  'too-large': `El mes es demasiado grande para leerlo así: ${UPLOAD_INSTEAD}.`,
  'unsettled-return':
    'El SII muestra una declaración en trámite o en un estado que Sereno no conoce. Revísala en sii.cl.',
  'unconfirmed-empty':
    'El SII respondió sin datos, y nada más confirma que no los haya. Revísalo en sii.cl y, si los hay, súbelos.',
  'long-list': 'El SII tiene más de lo que entrega en una consulta. Revísalo en sii.cl.',
  'unreadable-form': 'El SII no entregó un PDF legible del F29. Descárgalo desde sii.cl y súbelo.',
  'emptier-than-stored':
    'El SII lo informa vacío, pero hay documentos guardados, y se conservaron. Revísalo en sii.cl.',
  unexpected: `El SII respondió algo que Sereno no reconoce. Inténtalo más tarde o ${UPLOAD_INSTEAD}.`,
} as const;

export type FailureKind = keyof typeof FAILURE_MESSAGES;

export class SiiFailure extends Error {
  readonly kind: FailureKind;
  /** For a bug report: a status, a code or a field's name, and never a value from the reply. */
  readonly hint: string;

  constructor(kind: FailureKind, hint = '') {
    super(FAILURE_MESSAGES[kind]);
    this.kind = kind;
    this.hint = hint;
  }
}

/** The SII asks us to go away: nothing more is sent but the logout. */
export const asksUsToStop = (kind: FailureKind): boolean =>
  kind === 'captcha' || kind === 'waiting-room' || kind === 'throttled';

/** Gives as a value only a failure of this one call, after which others may still be made. */
export async function orOwnFailure<Value>(work: Promise<Value>): Promise<Value | SiiFailure> {
  const result = await orFailure(work);
  if (result instanceof SiiFailure && (asksUsToStop(result.kind) || result.kind === 'signed-out')) throw result;
  return result;
}

/** Gives a call's failure as a value. An abort or a bug still throws. */
export async function orFailure<Value>(work: Promise<Value>): Promise<Value | SiiFailure> {
  try {
    return await work;
  } catch (error) {
    if (error instanceof SiiFailure) return error;
    throw error;
  }
}
