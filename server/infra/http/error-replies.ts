import type { FastifyError, FastifyReply, FastifyRequest } from 'fastify';
import { hasZodFastifySchemaValidationErrors } from 'fastify-type-provider-zod';
import { z } from 'zod';
import { asRefusal } from '../failures.ts';
import { Refusal } from '../refusal.ts';

/** Spanish for every validation that does not word its own failure. */
export function wordValidationInSpanish(): void {
  z.config({
    customError(issue) {
      const field = issue.path?.join('.');
      if (!field) return 'Los datos de la solicitud faltan o no tienen la forma esperada.';
      if (issue.input === undefined) return `Falta el dato «${field}».`;
      if (issue.code === 'invalid_value') return `«${field}» debe ser uno de: ${issue.values.join(', ')}.`;
      if (issue.code === 'too_big') return `«${field}» supera el máximo de ${issue.maximum}.`;
      if (issue.code === 'too_small') return `«${field}» no alcanza el mínimo de ${issue.minimum}.`;
      return `El valor de «${field}» no es válido.`;
    },
  });
}

function refusalFor(error: FastifyError): Refusal {
  const invalid = (message = 'La solicitud no se pudo leer.', status = 400) =>
    new Refusal(status, 'invalid-request', message);
  if (hasZodFastifySchemaValidationErrors(error)) return invalid(error.validation[0]?.message);
  const known = asRefusal(error);
  if (known) return known;
  const status = error.statusCode ?? 500;
  if (status === 413) return new Refusal(413, 'too-large', 'La solicitud es demasiado grande.');
  if (status === 415 || status === 406) return invalid('El tipo de contenido de la solicitud no es el esperado.', 415);
  if (status >= 400 && status < 500) return invalid(undefined, status);
  return new Refusal(500, 'internal', 'Ocurrió un error inesperado.');
}

/** Closing on a client that still sends resets the connection, and the reply is lost (RFC 9112 section 9.6). */
function discardRestOfBody({ raw }: FastifyRequest, reply: FastifyReply): void {
  if (!raw.complete) reply.header('connection', 'keep-alive');
  raw.unpipe().resume();
}

export function replyWithError(error: FastifyError, request: FastifyRequest, reply: FastifyReply): FastifyReply {
  const { status, code, message, extra } = refusalFor(error);
  if (status >= 500) request.log.error({ err: error }, 'request failed');
  if (typeof extra.retryAfterSeconds === 'number') reply.header('retry-after', extra.retryAfterSeconds);
  discardRestOfBody(request, reply);
  return reply
    .status(status)
    .type('application/json')
    .send(JSON.stringify({ ...extra, message, code }));
}
