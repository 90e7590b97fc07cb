import type { FastifyRequest } from 'fastify';
import type { Access, Route } from '../../../lib/contracts/routes/route.ts';
import { assertDiskSpace } from '../disk-space.ts';
import { Refusal } from '../refusal.ts';
import type { Settings } from '../settings.ts';
import type { Authenticate } from './api.ts';
import { hasKnownHost, hasTrustedOrigin } from './provenance.ts';

declare module 'fastify' {
  interface FastifyContextConfig {
    /** Its entry in the table, or the grant of the web app's own files. Without one, nobody gets in. */
    route?: Pick<Route, 'access' | 'changes'>;
  }
}

export const needsToken = (access: Access): boolean => access !== 'public' && access !== 'cookie';

/** Lets a request through only as far as the table of routes grants. */
export async function admit(request: FastifyRequest, settings: Settings, authenticate: Authenticate): Promise<void> {
  if (!hasKnownHost(request.raw, settings))
    throw new Refusal(403, 'unknown-host', 'Este servidor no atiende con ese nombre. Agrégalo a SERENO_ALLOWED_HOSTS.');
  if (request.is404) return;
  const { route } = request.routeOptions.config;
  if (!route) throw new Refusal(403, 'closed', 'Esta dirección no está abierta.');
  const { access } = route;
  if (access === 'cookie' && !hasTrustedOrigin(request.raw, settings))
    throw new Refusal(403, 'foreign-origin', 'La solicitud viene de otro sitio web, y se rechazó.');
  if (!needsToken(access)) return;
  request.user = (await authenticate(/^Bearer (.+)$/i.exec(request.headers.authorization ?? '')?.[1])).user;
  if (access.startsWith('admin') && request.user.role !== 'admin')
    throw new Refusal(403, 'admin-only', 'Solo un administrador puede hacer esto.');
  if (route.changes && request.method !== 'DELETE')
    assertDiskSpace(settings, Number(request.headers['content-length']) || 0);
}
