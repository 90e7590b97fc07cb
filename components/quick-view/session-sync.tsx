import { faRotate } from '@fortawesome/free-solid-svg-icons';
import { useState } from 'react';
import { Link, useSearchParams } from 'react-router';
import { Alert } from '@/components/ui/alert';
import { Button } from '@/components/ui/button';
import { Progress } from '@/components/ui/progress';
import { currentHost } from '@/lib/client/current-host';
import { PATHS } from '@/lib/client/paths';
import { useStartPipeline } from '@/lib/client/queries/pipelines';
import { syncFromSession, useSessionSyncs } from '@/lib/client/stores/session-syncs';
import type { RiskSubject } from '@/lib/contracts/risk-subject';

export function SessionSync({ subject }: { subject: RiskSubject }) {
  const { extension } = currentHost();
  const suggested = useSearchParams()[0].has('sincronizar');
  const [asked, setAsked] = useState(suggested);
  const sync = useSessionSyncs((syncs) => syncs[subject.id]);
  const start = useStartPipeline();

  async function begin() {
    setAsked(true);
    if (!extension) return;
    if (await syncFromSession(extension, subject)) start.mutate({ riskSubjectId: subject.id });
  }

  return (
    <div className="grid grid-cols-1 gap-1.5 md:w-76">
      <Button
        variant={suggested ? 'default' : 'secondary'}
        size="sm"
        icon={faRotate}
        busy={sync?.state === 'running'}
        onClick={begin}
      >
        Sincronizar desde esta sesión
      </Button>
      {sync?.state === 'running' && (
        <>
          <p className="flex justify-between gap-2 text-xs tabular-nums">
            {sync.progress?.label ?? 'Conectando con sii.cl…'}
            <button type="button" className="link" onClick={sync.stop}>
              Detener
            </button>
          </p>
          <Progress
            label="Avance de la sincronización"
            value={sync.progress?.done ?? 0}
            max={sync.progress?.total ?? 1}
          />
          <p className="caption">
            La primera vez tarda unos minutos. Si cierras el panel, la próxima retoma donde quedó.
          </p>
        </>
      )}
      {sync && sync.state !== 'running' && (
        <Alert variant={sync.state === 'done' ? 'success' : 'destructive'}>{sync.message}</Alert>
      )}
      {!extension && asked ? (
        <Alert>
          Esto necesita la extensión de Sereno: es ella la que lee el SII desde tu sesión abierta.{' '}
          <Link to={`${PATHS.settings}#extension`} className="link">
            Cómo instalarla
          </Link>
        </Alert>
      ) : (
        !sync && (
          <p className="caption">
            Entra a sii.cl como siempre, incluso con ClaveÚnica. Ninguna clave sale de tu navegador.
          </p>
        )
      )}
    </div>
  );
}
