import { pipeline, type Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { z } from 'zod';
import { Refusal } from '../refusal.ts';

/** A backup is gzipped JSON lines: a header, each table's heading and rows, the waiting jobs, and a trailer. */
export const BACKUP_FORMAT = 'sereno-backup';
export const BACKUP_VERSION = 1;

/** A row of the last heading's table is written as an array that holds one object. Any other line is one of these. */
const marker = z.union([
  z.object({
    format: z.literal(BACKUP_FORMAT),
    version: z.number().int(),
    schemaVersion: z.number().int().min(1),
    createdAt: z.string(),
  }),
  z.object({ table: z.string() }),
  z.object({ job: z.object({ name: z.string(), data: z.looseObject({}), priority: z.number() }) }),
  z.object({ rows: z.number().int() }),
  /** Only inside an encrypted copy, after the trailer. */
  z.object({ secrets: z.array(z.string()) }),
]);

export type BackupMarker = z.infer<typeof marker>;

export const markerLine = (value: BackupMarker): string => `${JSON.stringify(value)}\n`;

export const damagedBackup = (name: string): Refusal =>
  new Refusal(
    400,
    'bad-backup',
    `«${name}» no es un respaldo de Sereno, o está dañado o incompleto. No se cambió nada.`,
  );

/** Not `readline`, which also ends a line at U+2028, a character that a name may hold. */
async function* linesOf(source: Readable): AsyncGenerator<string> {
  let rest = '';
  for await (const chunk of pipeline(source, createGunzip().setEncoding('utf8'), () => {})) {
    const lines = (chunk as string).split('\n');
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? '';
    yield* lines;
  }
}

/** The header first, then each marker, and each row as its JSON. It throws unless the backup turns out whole. */
export async function* readBackup(source: Readable, name: string): AsyncGenerator<BackupMarker | string> {
  let [lines, rows, promised] = [0, 0, -1];
  try {
    for await (const line of linesOf(source)) {
      const entry = line.startsWith('[') ? line.slice(1, -1) : marker.parse(JSON.parse(line));
      if ((lines++ === 0) !== (typeof entry === 'object' && 'format' in entry)) throw damagedBackup(name);
      if (typeof entry === 'string') rows++;
      else if ('rows' in entry) promised = entry.rows;
      yield entry;
    }
  } catch {
    throw damagedBackup(name);
  }
  if (rows !== promised) throw damagedBackup(name);
}
