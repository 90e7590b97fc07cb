import { existsSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { promisify } from 'node:util';
import fastifyStatic from '@fastify/static';
import type { FastifyInstance } from 'fastify';
import { type AsyncZippable, zip } from 'fflate';
import { PATHS } from '../../../lib/domain/pages.ts';
import { EXTENSION_FOLDER, WEB_FOLDER } from '../package-files.ts';
import { notFound } from '../refusal.ts';

const PART = '[^/]+';
const PAGES = Object.values(PATHS).map((page) => (typeof page === 'string' ? page : page(PART, PART)));
const APP_ROUTE = new RegExp(`^(${PAGES.join('|')})?/?$`);

export async function zipExtension(): Promise<Uint8Array> {
  if (!existsSync(EXTENSION_FOLDER)) throw notFound('La extensión no está compilada. Ejecuta «npm run build».');
  const files: AsyncZippable = {};
  for (const entry of await readdir(EXTENSION_FOLDER, { recursive: true, withFileTypes: true })) {
    const path = join(entry.parentPath, entry.name);
    if (entry.isFile()) files[relative(EXTENSION_FOLDER, path).replaceAll('\\', '/')] = await readFile(path);
  }
  return promisify<AsyncZippable, Uint8Array>(zip)(files);
}

export async function serveWebApp(api: FastifyInstance): Promise<void> {
  const built = existsSync(join(WEB_FOLDER, 'index.html'));
  if (built)
    await api.register(async (files) => {
      files.addHook('onRoute', (file) => void Object.assign(file, { config: { route: { access: 'public' } } }));
      await files.register(fastifyStatic, { root: WEB_FOLDER, cacheControl: false });
    });

  api.addHook('onSend', async (request, reply) => {
    // The names of assets hold a hash of their content.
    const immutable = request.url.startsWith('/assets/') && reply.statusCode < 400;
    reply.header('cache-control', immutable ? 'public, max-age=31536000, immutable' : 'no-store');
  });

  api.setNotFoundHandler(async (request, reply) => {
    const [path = ''] = request.url.split('?');
    const isPage = built && ['GET', 'HEAD'].includes(request.method) && !/^\/(api|assets)\//.test(path);
    if (!isPage) throw notFound(`Page not found: ${path}`);
    // The app draws its own not-found page, so only the status differs.
    return reply
      .status(APP_ROUTE.test(path) ? 200 : 404)
      .type('text/html; charset=utf-8')
      .send(await readFile(join(WEB_FOLDER, 'index.html')));
  });
}
