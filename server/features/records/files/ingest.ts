import { eq, sql } from 'drizzle-orm';
import type { FileAnswer, FileResult, UploadFields, UploadReply } from '../../../../lib/contracts/query.ts';
import { groupBy } from '../../../../lib/domain/group-by.ts';
import type { Rut } from '../../../../lib/domain/rut.ts';
import { UPLOAD_LIMITS } from '../../../../lib/domain/upload-limits.ts';
import { today } from '../../../infra/clock.ts';
import { createMeter } from '../../../infra/cpu/meter.ts';
import { cpuModule } from '../../../infra/cpu/pool.ts';
import { type Db, inWorkspace } from '../../../infra/database/database.ts';
import { riskSubjects } from '../../../infra/database/schema/portfolio.ts';
import type { Actor } from '../../../infra/http/api.ts';
import { Refusal } from '../../../infra/refusal.ts';
import type { Services } from '../../../infra/services.ts';
import type { Events } from '../../../infra/socket/events.ts';
import { UNPACKING_BUDGET } from '../../../tax/intake/index.ts';
import { requireSubject } from '../../clients/index.ts';
import { loadLayouts } from '../layouts/store.ts';
import { receiptResult, replyFor, tooLarge, unknownSubjectResult, unstoredResult } from './file-results.ts';
import type { Given, ReadFile, ReadRequest, UploadedFile } from './read-upload.ts';
import { storeFiles } from './store.ts';

const REPORT_EVERY_MS = 250;

/** Tells the uploader how far an upload is. Reading a file counts as half of it, and storing it as the other half. */
function trackProgress(events: Events, { userId }: Actor, uploadId: string | undefined) {
  const reading = new Int32Array(new SharedArrayBuffer(2 * Int32Array.BYTES_PER_ELEMENT));
  let storedShare = 0;
  let told = '';

  function tell(): void {
    const [read, total] = [Atomics.load(reading, 0), Atomics.load(reading, 1)];
    const done = Math.floor((read + storedShare * total) / 2);
    if (!userId || !uploadId || total === 0 || told === `${done}/${total}`) return;
    told = `${done}/${total}`;
    events.toUser(userId, 'uploadProgress', { uploadId, done, total });
  }
  const timer = setInterval(tell, REPORT_EVERY_MS);

  return {
    /** For the reader to count in. */
    reading,
    stored(share: number): void {
      storedShare = share;
    },
    end(): void {
      clearInterval(timer);
      tell();
    },
  };
}

export interface IngestOptions extends Partial<UploadFields> {
  /** The files are the sample portfolio's: they go only to its taxpayers, which take no others. */
  sample?: boolean;
  /** The buffer that holds the files, if the caller can part with it. */
  memory?: ArrayBuffer;
}

const reader = cpuModule<typeof import('./read-upload.ts')>(new URL('./read-upload.js', import.meta.url));

/** For all of an upload's files together, far beyond what honest ones take: two minutes, and ten seconds a megabyte. */
const readingTimeMs = (bytes: number): number => 120_000 + Math.ceil(bytes / 100);

async function readAll({ cpu }: Services, request: Omit<ReadRequest, 'meter'>, memory: ArrayBuffer | undefined) {
  const size = request.files.reduce((sum, { bytes }) => sum + bytes.length, 0);
  const meter = createMeter(request.files[0]?.name ?? '', UNPACKING_BUDGET);
  const options = {
    meter,
    timeoutMs: readingTimeMs(size),
    large: size > UPLOAD_LIMITS.plainCsvBytes,
    transferList: memory && [memory],
  };
  return cpu.read(reader, 'readUpload', { ...request, meter }, options);
}

/** Turns the ids in the form and in its answers into RUTs, which is how files name taxpayers. */
async function resolveGiven(db: Db, workspaceId: string, options: IngestOptions) {
  const ruts = new Map<string, Rut>();
  async function givenBy({ riskSubjectId, period }: FileAnswer): Promise<Given> {
    if (riskSubjectId && !ruts.has(riskSubjectId)) {
      const { rut, sample } = await requireSubject(db, workspaceId, riskSubjectId);
      if (sample && !options.sample)
        throw new Refusal(
          409,
          'sample',
          'Un contribuyente de ejemplo no recibe archivos. Agrega uno real para subirlos.',
        );
      ruts.set(riskSubjectId, rut);
    }
    return { ...(riskSubjectId && { rut: ruts.get(riskSubjectId) }), ...(period && { period }) };
  }
  const given = await givenBy(options);
  const givenByFile = new Map<string, Given>();
  for (const [fileName, answer] of Object.entries(options.answers ?? {}))
    givenByFile.set(fileName, await givenBy(answer));
  return { given, givenByFile };
}

async function storeAll(
  services: Services,
  actor: Actor,
  files: readonly ReadFile[],
  options: IngestOptions,
  onProgress: (share: number) => void,
): Promise<FileResult[]> {
  const records = files.filter((file) => file.outcome === 'records');
  const byRut = groupBy(records, ({ rut }) => rut);
  const { id, rut, name, sample } = riskSubjects;
  const subjects = await services.db
    .select({ id, rut, name })
    .from(riskSubjects)
    .where(
      inWorkspace(
        riskSubjects,
        actor.workspaceId,
        eq(sample, options.sample ?? false),
        // One parameter: a table may name more taxpayers than a statement takes.
        sql`${rut} = any(${`{${[...byRut.keys()]}}`}::text[])`,
      ),
    );

  const results = new Map<ReadFile, FileResult>();
  for (const subject of subjects)
    for await (const [file, receipt] of storeFiles(
      services,
      actor,
      subject.id,
      byRut.get(subject.rut) ?? [],
      options,
    )) {
      results.set(file, receiptResult(file, subject, receipt));
      onProgress(results.size / files.length);
    }
  onProgress(1);
  return files.map(
    (file) => results.get(file) ?? (file.outcome === 'records' ? unknownSubjectResult(file) : unstoredResult(file)),
  );
}

/** Reads files and archives, and stores each file under its taxpayer. Throws a `Refusal` if none is accepted. */
export async function ingest(
  services: Services,
  actor: Actor,
  uploaded: UploadedFile | UploadedFile[],
  options: IngestOptions = {},
): Promise<UploadReply> {
  const given = await resolveGiven(services.db, actor.workspaceId, options);
  const progress = trackProgress(services.events, actor, options.uploadId);
  try {
    const layouts = await loadLayouts(services.db, actor.workspaceId);
    const dates = { today: today(), modifiedOn: options.modifiedOn ?? null };
    const request = { files: [uploaded].flat(), ...given, ...dates, layouts, progress: progress.reading };
    const { files, pastLimit } = await readAll(services, request, options.memory);
    if (pastLimit) throw tooLarge(pastLimit);
    if (files.length === 1 && files[0]?.outcome === 'too-large') throw tooLarge(files[0]);
    for (const file of files)
      if ('defect' in file) services.log.error({ err: file.defect }, 'a reader failed on an uploaded file');
    return replyFor(await storeAll(services, actor, files, options, progress.stored));
  } finally {
    progress.end();
  }
}
