import { Link } from 'react-router';
import { CREDENTIAL_LABELS, needsNewClave } from '@/components/portfolio/credential-labels';
import { Alert } from '@/components/ui/alert';
import { PATHS } from '@/lib/client/paths';
import { today } from '@/lib/client/server-clock';
import type { Pipeline } from '@/lib/contracts/pipeline';
import type { RiskSubject } from '@/lib/contracts/risk-subject';
import { formatPeriod } from '@/lib/domain/period';
import { describeProvisional, isBarelyProvisional } from '@/lib/views/provisional-wording';
import { describeFiling, describeMonthsSince } from '@/lib/views/standing-words';
import { tabLink } from './tab-links';

interface NoticesProps {
  subject: RiskSubject;
  assessed: Pipeline | undefined;
}

/** What the reader must know before trusting the figures. */
export function Notices({ subject, assessed }: NoticesProps) {
  const { credentials, covered, filing, sourceFailure } = subject;
  const exposure = assessed?.riskAssessment?.exposure;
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
      {['overdue', 'unconfirmed', 'due-without-payment'].includes(filing.state) && (
        <Alert variant={filing.state === 'overdue' ? 'destructive' : 'warning'}>
          {describeFiling(filing, today())}.
        </Alert>
      )}
      {covered && covered.monthsSince > 0 && (
        <Alert variant={covered.monthsSince > 1 ? 'warning' : 'default'}>
          Sus datos llegan hasta {formatPeriod(covered.period)}: {describeMonthsSince(covered)}, y las cifras no dicen
          nada de lo posterior.
        </Alert>
      )}
      {sourceFailure && !needsNewClave(credentials.state) && (
        <Alert variant="warning">
          No todas las fuentes respondieron, así que pueden faltar datos recientes.{' '}
          <Link to={tabLink('cobertura', 'fuentes')} className="link">
            Ver las fuentes
          </Link>
        </Alert>
      )}
      {exposure?.provisional && (
        <Alert variant={isBarelyProvisional(exposure) ? 'default' : 'warning'}>
          {describeProvisional(exposure)}{' '}
          <Link to={`${PATHS.settings}?tab=parametros`} className="link">
            Completar parámetros
          </Link>
        </Alert>
      )}
    </>
  );
}
