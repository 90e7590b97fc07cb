import type { IncomingMessage } from 'node:http';
import { isIP } from 'node:net';
import { hostname } from 'node:os';
import type { FastifyRequest } from 'fastify';
import { ROUTES } from '../../../lib/contracts/routes/index.ts';
import type { Access, Route } from '../../../lib/contracts/routes/route.ts';
import { EXTENSION_HEADER, fillPath } from '../../../lib/domain/route-path.ts';
import { assertDiskSpace } from '../disk-space.ts';
import { Refusal } from '../refusal.ts';
import type { Settings } from '../settings.ts';
import type { Authenticate, SignedInUser } from './api.ts';

const EXTENSION_ORIGIN = /^(chrome|moz|safari-web)-extension:\/\/[\w-]+$/;

const parseUrl = (text: string): URL | null => (URL.canParse(text) ? new URL(text) : null);

const hostNameOf = (host: string | undefined): string =>
  parseUrl(`http://${host}`)?.hostname.replace(/^\[|\]$/g, '') ?? '';

const isLoopback = (address: string): boolean =>
  address === 'localhost' || address === '::1' || (isIP(address) > 0 && /^(::ffff:)?127\./.test(address));

const isListed = (name: string, settings: Settings): boolean =>
  settings.allowedHosts.some((host) => hostNameOf(host) === name);

/** DNS rebinding needs a name of the attacker's, so only names are restricted. X-Forwarded-Host is never believed. */
export function hasKnownHost(request: IncomingMessage, settings: Settings): boolean {
  const name = hostNameOf(request.headers.host);
  const ownNames = isLoopback(settings.host) ? ['localhost'] : ['localhost', settings.host, hostname()];
  return isIP(name) > 0 || ownNames.some((own) => own.toLowerCase() === name) || isListed(name, settings);
}

/** This server's own pages, an extension, or a program that is no browser. */
function hasTrustedOrigin(request: IncomingMessage, settings: Settings): boolean {
  const { origin, host } = request.headers;
  if (origin === undefined || EXTENSION_ORIGIN.test(origin)) return true;
  const url = parseUrl(origin);
  return url !== null && (url.host === host || (url.port === '' && isListed(url.hostname, settings)));
}

/** From this very machine, and not by way of a proxy on it. */
export const isLocalRequest = ({ socket, headers }: IncomingMessage): boolean =>
  isLoopback(socket.remoteAddress ?? '') &&
  isLoopback(hostNameOf(headers.host)) &&
  !(headers['x-forwarded-for'] || headers.forwarded || headers['x-real-ip']);

type Grant = Partial<Route> & Pick<Route, 'access'>;

declare module 'fastify' {
  interface FastifyContextConfig {
    /** Its entry in the table, or the grant of the web app's own files. Without one, nobody gets in. */
    route?: Grant;
  }
}

export const needsToken = (access: Access): boolean => access !== 'public' && access !== 'cookie';

/** Raise it with any change of a route that an installed extension would misread. */
const OLDEST_EXTENSION = '2.0.0';

/** A browser gives an extension's GET no Origin, but says that no site made it. */
const isFromExtension = ({ headers }: FastifyRequest): boolean =>
  EXTENSION_ORIGIN.test(headers.origin ?? '') ||
  (headers['sec-fetch-site'] === 'none' && headers['sec-fetch-mode'] === 'cors');

function assertCurrentExtension(request: FastifyRequest, at?: string): void {
  const stated = request.headers[EXTENSION_HEADER]?.toString();
  const isCurrent = stated
    ? /^\d/.test(stated) && stated.localeCompare(OLDEST_EXTENSION, 'en', { numeric: true }) >= 0
    : !isFromExtension(request);
  if (isCurrent || at === ROUTES.logOut.at) return;
  const copy = `${request.protocol}://${request.host}${fillPath(ROUTES.downloadExtension.at)}`;
  // In a browser, version 1 takes any other failure of a refresh for an outage, and shows our words only on its login screen.
  const status = !stated && request.headers['sec-fetch-site'] && at === ROUTES.refreshSession.at ? 401 : 426;
  throw new Refusal(
    status,
    'extension-too-old',
    `Actualiza la extensión: es demasiado antigua para este servidor. Descarga ${copy}, descomprímelo sobre la carpeta de la extensión y pulsa «Volver a cargar» en chrome://extensions.`,
  );
}

export function assertTrustedOrigin({ raw }: FastifyRequest, settings: Settings): void {
  if (!hasTrustedOrigin(raw, settings))
    throw new Refusal(403, 'foreign-origin', 'La solicitud viene de otro sitio web, y se rechazó.');
}

export function assertGranted(user: SignedInUser, { access, changes, beforeSecondFactor }: Grant): void {
  if (user.keyScope && !access.endsWith('key'))
    throw new Refusal(403, 'not-for-keys', 'Una llave de API no puede hacer esto: inicia sesión.');
  if (user.keyScope === 'read' && changes)
    throw new Refusal(403, 'read-only-key', 'Esta llave de API solo permite leer.');
  if (access.startsWith('admin') && user.role !== 'admin')
    throw new Refusal(403, 'admin-only', 'Solo un administrador puede hacer esto.');
  if (user.owesSecondFactor && !beforeSecondFactor)
    throw new Refusal(
      403,
      'second-factor-required',
      'Tu equipo exige la verificación en dos pasos: actívala para continuar.',
    );
}

/** Lets a request through only as far as the table of routes grants. */
export async function admit(request: FastifyRequest, settings: Settings, authenticate: Authenticate): Promise<void> {
  if (!hasKnownHost(request.raw, settings))
    throw new Refusal(403, 'unknown-host', 'Este servidor no atiende con ese nombre. Agrégalo a SERENO_ALLOWED_HOSTS.');
  if (request.is404) return;
  const { route } = request.routeOptions.config;
  if (!route) throw new Refusal(403, 'closed', 'Esta dirección no está abierta.');
  const { access } = route;
  if (access === 'cookie') assertTrustedOrigin(request, settings);
  if (access !== 'public') assertCurrentExtension(request, route.at);
  if (!needsToken(access)) return;
  request.user = (await authenticate(/^Bearer (.+)$/i.exec(request.headers.authorization ?? '')?.[1])).user;
  assertGranted(request.user, route);
  if (route.changes && request.method !== 'DELETE')
    assertDiskSpace(settings, Number(request.headers['content-length']) || 0);
}
