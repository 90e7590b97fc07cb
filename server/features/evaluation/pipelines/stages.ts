import { eq } from 'drizzle-orm';
import type { SourceReport } from '../../../../lib/contracts/assessment.ts';
import { PipelineStatus } from '../../../../lib/domain/pipeline-status.ts';
import { standings } from '../../../infra/database/schema/standings.ts';
import type { JobContext } from '../../../infra/queue.ts';
import { selectClients } from '../../clients/index.ts';
import { fetchPublicSources, fetchTaxpayerRecords } from '../../sii/index.ts';
import { assessSubject, hasTaxRecords } from '../assessments/assess-subject.ts';
import { complete, fail } from './finish.ts';
import { failedSources } from './store.ts';
import { type RunState, reportProgress } from './transitions.ts';

export const UNEXPECTED_FAILURE =
  'La evaluación falló por un error inesperado. Tus archivos y evaluaciones anteriores siguen intactos. ' +
  'Vuelve a evaluar; si se repite, avisa a quien administra Sereno.';

/** Stage 2 or 3. The fetch is cut short once its run is found to have moved on, or to be gone. */
export async function fetchStage(
  { services, signal }: JobContext,
  { run, subject }: RunState,
): Promise<SourceReport[]> {
  if (subject.sample || run.storedOnly) return [];
  const fetchSources = run.status === PipelineStatus.ExternalScrapper ? fetchPublicSources : fetchTaxpayerRecords;
  const overtaken = new AbortController();
  let reported = Promise.resolve();
  try {
    return await fetchSources({
      services,
      subject,
      actor: { workspaceId: run.workspaceId, userId: run.createdById, name: run.createdBy },
      asOf: run.asOf,
      signal: AbortSignal.any([signal, overtaken.signal]),
      onProgress(progress) {
        reported = reported
          .then(async () => {
            if (!(await reportProgress(services, run, progress))) overtaken.abort();
          })
          .catch((err) => services.log.warn({ err, pipelineId: run.id }, 'progress was not stored'));
        return reported;
      },
    });
  } catch (error) {
    if (overtaken.signal.aborted) return [];
    throw error;
  } finally {
    await reported;
  }
}

function noDataMessage(failures: readonly SourceReport[]): string {
  // What stopped the taxpayer's own records comes last, and matters most.
  const causes = new Set(failures.toReversed().map(({ message }) => message));
  return [
    'No hay datos para evaluar.',
    ...causes,
    'También puedes subir sus registros de compras y ventas y sus F29, y volver a evaluar.',
  ].join(' ');
}

/** Stage 4, and the end. False if the run had moved, or is gone. */
export async function engineStage({ services, signal }: JobContext, { run }: RunState): Promise<boolean> {
  // The revision is read before the inputs, so a change that the engine may miss leaves its result outdated.
  const [client] = await selectClients(services.db).where(eq(standings.riskSubjectId, run.riskSubjectId));
  if (!client) return false;
  const { subject, standing } = client;
  const failures = failedSources(run);
  if (failures.length > 0 && !run.storedOnly && !(await hasTaxRecords(services.db, subject.id)))
    return fail(services, run, noDataMessage(failures));
  const result = await assessSubject(services, subject, run.asOf, run.sources);
  if (result) return complete(services, run, result, standing.inputsRevision);
  // A process that is stopping takes its CPU pool with it.
  signal.throwIfAborted();
  return fail(services, run, UNEXPECTED_FAILURE);
}
