import { addDays, type CalendarDate } from '../../../../lib/domain/calendar-date.ts';
import { UPLOAD_LIMITS } from '../../../../lib/domain/upload-limits.ts';
import { asBuffer, isGzip, isSystemFile, isZip } from '../bytes.ts';
import { type RefusedFile, refusalOf, Unreadable } from '../problems.ts';
import { inArrivalOrder } from './arrival-order.ts';
import { gunzip, isOfficeDocument, tooLargeUnpacked, tooManyEntries, type ZipEntry, zipEntries } from './zip.ts';

interface Place {
  /** The path inside the archive. */
  name: string;
  /** Its entry in each ZIP on the way to it. */
  entry: number[];
  modifiedOn: CalendarDate | null;
}

export type Leaf = Place & ({ ok: true; bytes: Uint8Array } | RefusedFile);

/** Can be walked once. */
export interface Unpacked extends AsyncIterable<Leaf> {
  /** Whether the file is a ZIP of other files. */
  readonly archive: boolean;
  /** Leaves known so far: it grows when a ZIP inside the ZIP is opened. */
  readonly count: number;
}

/** Shared by every level, so that nesting multiplies no limit. */
class Allowance {
  leaves = 1;
  private entries = 0;
  private bytes = 0;

  spend(bytes: number): void {
    this.bytes += bytes;
    if (this.bytes > UPLOAD_LIMITS.unpackedBytes) throw tooLargeUnpacked(UPLOAD_LIMITS.unpackedBytes);
  }

  admit(entries: readonly ZipEntry[]): void {
    this.entries += entries.length;
    if (this.entries > UPLOAD_LIMITS.archiveEntries) throw tooManyEntries();
    for (const { size } of entries) {
      if (size > UPLOAD_LIMITS.unpackedFileBytes) throw tooLargeUnpacked(UPLOAD_LIMITS.unpackedFileBytes);
      this.spend(size);
    }
    this.leaves += entries.length - 1;
  }
}

type Opened = Leaf | (Place & { folder: string; entries: ZipEntry[] });

/** The day in Chile, near enough, of the instant in a gzip's header. 0 says that there is none. */
function gzipDate(bytes: Uint8Array): CalendarDate | null {
  const seconds = asBuffer(bytes).readUInt32LE(4);
  return seconds > 0 ? addDays('1970-01-01', Math.floor((seconds - 4 * 3600) / 86_400)) : null;
}

async function open(
  place: Place,
  read: () => Uint8Array | Promise<Uint8Array>,
  allowance: Allowance,
  depth: number,
): Promise<Opened> {
  const { name } = place;
  try {
    const bytes = await read();
    const entries = isZip(bytes) ? await zipEntries(bytes) : null;
    if (entries ? isOfficeDocument(entries) : !isGzip(bytes)) return { ok: true, ...place, bytes };
    if (depth >= UPLOAD_LIMITS.archiveDepth)
      throw new Unreadable(
        'too-large',
        'tiene demasiados archivos comprimidos uno dentro de otro. Descomprímelo antes.',
      );
    if (!entries) {
      const inner = gunzip(bytes);
      allowance.spend(inner.length);
      return await open(
        { ...place, name: name.replace(/\.gz$/i, ''), modifiedOn: gzipDate(bytes) ?? place.modifiedOn },
        () => inner,
        allowance,
        depth + 1,
      );
    }
    const own = entries.filter((entry) => !isSystemFile(entry.name));
    if (own.length === 0) throw new Unreadable('empty', 'es un ZIP sin archivos.');
    allowance.admit(own);
    return { ...place, folder: depth === 0 ? '' : `${name}/`, entries: inArrivalOrder(own) };
  } catch (error) {
    return { ...place, ...refusalOf(name, error) };
  }
}

async function* leavesOf(opened: Opened, allowance: Allowance, depth: number): AsyncGenerator<Leaf> {
  if (!('entries' in opened)) {
    yield opened;
    return;
  }
  for (const { name, index, modifiedOn, read } of opened.entries) {
    const place = { name: opened.folder + name, entry: [...opened.entry, index], modifiedOn };
    yield* leavesOf(await open(place, read, allowance, depth), allowance, depth + 1);
  }
}

/** The files inside a file, unpacked one at a time. A member that cannot be unpacked is a refusal; a limit is the last. */
export async function unpack(
  name: string,
  bytes: Uint8Array,
  modifiedOn: CalendarDate | null = null,
): Promise<Unpacked> {
  const allowance = new Allowance();
  const top = await open({ name, entry: [], modifiedOn }, () => bytes, allowance, 0);
  return {
    archive: 'entries' in top,
    get count() {
      return allowance.leaves;
    },
    async *[Symbol.asyncIterator]() {
      for await (const leaf of leavesOf(top, allowance, 1)) {
        yield leaf;
        if (!leaf.ok && leaf.code === 'too-large') return;
      }
    },
  };
}
