import { Link } from 'react-router';
import { CREDENTIAL_LABELS, needsNewClave } from '@/components/portfolio/credential-labels';
import { Alert } from '@/components/ui/alert';
import { PATHS } from '@/lib/client/paths';
import type { Pipeline } from '@/lib/contracts/pipeline';
import type { RiskSubject } from '@/lib/contracts/risk-subject';
import { TABLE_LABELS } from '@/lib/domain/assessment-labels';
import { isRunning } from '@/lib/domain/pipeline-status';
import { tabLink } from './tab-links';

interface NoticesProps {
  subject: RiskSubject;
  assessed: Pipeline | undefined;
  run: Pipeline | undefined;
}

/** What the reader must know before trusting the figures. */
export function Notices({ subject, assessed, run }: NoticesProps) {
  const { credentials, dataUpdatedAt } = subject;
  const assessment = assessed?.riskAssessment;
  const tables = assessment?.exposure.provisionalTables.map((table) => TABLE_LABELS[table]) ?? [];
  const failedSources = assessment?.sources.filter(({ outcome }) => outcome === 'failed') ?? [];
  const settled = run && !isRunning(run.status) && run._id === assessed?._id;
  const outdated = settled && dataUpdatedAt && assessed.finishedAt && dataUpdatedAt > assessed.finishedAt;
  return (
    <>
      {needsNewClave(credentials.state) && (
        <Alert variant="destructive">
          {credentials.message ?? `${CREDENTIAL_LABELS[credentials.state]}.`}{' '}
          <Link to={tabLink('ficha', 'clave')} className="link">
            Ingresar una nueva
          </Link>
        </Alert>
      )}
      {outdated && (
        <Alert variant="warning">
          Sus datos cambiaron después de esta evaluación. Evalúa de nuevo para incluirlos.
        </Alert>
      )}
      {failedSources.length > 0 && (
        <Alert variant="warning">
          No todas las fuentes respondieron, así que pueden faltar datos recientes.{' '}
          <Link to={tabLink('cobertura', 'fuentes')} className="link">
            Ver las fuentes
          </Link>
        </Alert>
      )}
      {tables.length > 0 && (
        <Alert variant="warning">
          Cifras provisionales: faltan valores recientes de {new Intl.ListFormat('es').format(tables)}, y usamos los
          últimos conocidos.{' '}
          <Link to={`${PATHS.settings}?tab=parametros`} className="link">
            Completar parámetros
          </Link>
        </Alert>
      )}
    </>
  );
}
