import { createWriteStream } from 'node:fs';
import { mkdtemp, readdir, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { FastifyRequest } from 'fastify';
import { assertDiskSpace } from '../../infra/disk-space.ts';
import { cannotWrite } from '../../infra/failures.ts';
import { Refusal } from '../../infra/refusal.ts';
import type { Settings } from '../../infra/settings.ts';

const LARGEST_BYTES = 4 * 1024 ** 3;

const SCRATCH = 'scratch-';

/** What a killed server left, which may be a whole backup. */
export async function removeScratchFolders({ dataDir }: Settings): Promise<void> {
  for (const name of await readdir(dataDir))
    if (name.startsWith(SCRATCH)) await rm(join(dataDir, name), { recursive: true, force: true });
}

export async function withScratchFolder<Result>(settings: Settings, use: (folder: string) => Promise<Result>) {
  const folder = await mkdtemp(settings.databaseUrl ? join(tmpdir(), 'sereno-') : join(settings.dataDir, SCRATCH));
  // Windows may keep a folder whose file is still being sent. The next start removes it.
  return use(folder).finally(() => rm(folder, { recursive: true, force: true }).catch(() => {}));
}

/** A form's one file, too large for memory, and the fields that came before it. Nothing is kept until `save`. */
export async function incomingFile(request: FastifyRequest, settings: Settings) {
  const length = Number(request.headers['content-length']) || 0;
  const tooLarge = new Refusal(413, 'too-large', 'El archivo supera los 4 GB. Usa la línea de comandos.');
  if (length > LARGEST_BYTES) throw tooLarge;
  assertDiskSpace(settings, length);
  const part = request.isMultipart()
    ? await request.file({ limits: { fileSize: LARGEST_BYTES, fields: 5, files: 1 } })
    : null;
  if (!part?.filename) throw new Refusal(400, 'no-file', 'No se ha seleccionado un archivo');
  const name = part.filename.replace(/[^\p{L}\d._ ()-]|^\./gu, '_').slice(-120);
  return {
    name,
    field(key: string): string | undefined {
      const found = part.fields[key];
      return found && 'value' in found ? String(found.value) : undefined;
    },
    async save(folder: string): Promise<string> {
      const path = join(folder, name);
      await pipeline(part.file, createWriteStream(path, { mode: 0o600 })).catch(cannotWrite(name));
      if (part.file.truncated) throw tooLarge;
      return path;
    },
  };
}
