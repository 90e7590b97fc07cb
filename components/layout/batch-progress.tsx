import { useEffect } from 'react';
import { Link } from 'react-router';
import { Alert } from '@/components/ui/alert';
import { Progress } from '@/components/ui/progress';
import { isNotFound } from '@/lib/client/api-error';
import { PATHS } from '@/lib/client/paths';
import { followBatch } from '@/lib/client/stores/batch';
import { useResource } from '@/lib/client/use-resource';
import { formatCount, formatInteger } from '@/lib/domain/pesos';
import { formatInstant } from '@/lib/domain/santiago-time';

/** Failures stay counted in Resumen. */
const RESULT_SHOWN_MS = 10_000;

export function BatchProgress({ batchId }: { batchId: string }) {
  const { data: batch, error } = useResource('getBatch', { params: { id: batchId } });
  const gone = isNotFound(error) || batch?.total === 0;
  const ended = batch !== undefined && batch.finished >= batch.total;
  useEffect(() => {
    if (!gone && !ended) return;
    const timer = setTimeout(() => followBatch(null), gone ? 0 : RESULT_SHOWN_MS);
    return () => clearTimeout(timer);
  }, [gone, ended]);
  if (!batch || gone) return null;

  const { total, finished, latestOnly, failed, incomplete, finishesAt } = batch;
  const evaluated = finished + latestOnly;
  const done = evaluated < total ? evaluated : finished;
  if (!ended)
    return (
      <Alert>
        <p className="mb-1.5">
          {evaluated < total ? 'Evaluando la cartera' : 'Los últimos meses ya están. Leyendo los anteriores'}:{' '}
          {formatInteger(done)} de {formatInteger(total)}.
          {evaluated < total && latestOnly > 0 && ' Primero, los últimos meses de todos.'}
          {finishesAt && ` Al ritmo que admite el SII, termina cerca del ${formatInstant(finishesAt)}.`}
        </p>
        <Progress label="Avance de las evaluaciones" value={done} max={total} />
      </Alert>
    );
  return (
    <Alert variant={failed + incomplete > 0 ? 'warning' : 'success'} onDismiss={() => followBatch(null)}>
      {formatCount(total - failed - incomplete, 'evaluación lista', 'evaluaciones listas')}.{' '}
      {incomplete > 0 && (
        <Link to={`${PATHS.portfolio}?view=source-failed`} className="link mr-2">
          {formatInteger(incomplete)} con lectura incompleta
        </Link>
      )}
      {failed > 0 && (
        <Link to={`${PATHS.portfolio}?view=failed`} className="link">
          {formatCount(failed, 'falló', 'fallaron')}
        </Link>
      )}
    </Alert>
  );
}
