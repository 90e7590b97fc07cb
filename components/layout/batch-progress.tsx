import { faXmark } from '@fortawesome/free-solid-svg-icons';
import { useEffect } from 'react';
import { Link } from 'react-router';
import { Alert } from '@/components/ui/alert';
import { Button } from '@/components/ui/button';
import { Progress } from '@/components/ui/progress';
import { isNotFound } from '@/lib/client/api-error';
import { PATHS } from '@/lib/client/paths';
import { useBatch } from '@/lib/client/queries/pipelines';
import { followBatch } from '@/lib/client/stores/batch';
import { formatCount, formatInteger } from '@/lib/domain/pesos';

/** `2 horas y 5 minutos`, rounded up to the minute. */
function formatDuration(seconds: number): string {
  const minutes = Math.max(1, Math.ceil(seconds / 60));
  const hours = Math.floor(minutes / 60);
  return [hours > 0 && formatCount(hours, 'hora'), minutes % 60 > 0 && formatCount(minutes % 60, 'minuto')]
    .filter(Boolean)
    .join(' y ');
}

export function BatchProgress({ batchId }: { batchId: string }) {
  const { data: batch, error } = useBatch(batchId);
  const gone = isNotFound(error) || batch?.total === 0;
  const ended = batch !== undefined && batch.finished >= batch.total;
  useEffect(() => {
    if (gone) followBatch(null);
  }, [gone]);
  if (!batch || gone) return null;

  const { total, finished, failed, estimatedSeconds } = batch;
  if (!ended)
    return (
      <Alert>
        <p className="mb-1.5">
          Evaluando la cartera: {formatInteger(finished)} de {formatInteger(total)}.
          {estimatedSeconds ? ` Falta cerca de ${formatDuration(estimatedSeconds)}, al ritmo que admite el SII.` : ''}
        </p>
        <Progress label="Avance de las evaluaciones" value={finished} max={total} />
      </Alert>
    );
  return (
    <Alert
      variant={failed > 0 ? 'warning' : 'success'}
      action={
        <Button
          variant="ghost"
          size="icon-sm"
          icon={faXmark}
          aria-label="Ocultar aviso"
          className="-my-1.5 -mr-1.5"
          onClick={() => followBatch(null)}
        />
      }
    >
      {formatCount(total - failed, 'evaluación lista', 'evaluaciones listas')}.{' '}
      {failed > 0 && (
        <Link to={`${PATHS.portfolio}?view=failed`} className="link">
          {formatCount(failed, 'falló', 'fallaron')}
        </Link>
      )}
    </Alert>
  );
}
