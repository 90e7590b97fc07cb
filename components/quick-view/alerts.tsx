import { Link } from 'react-router';
import { CREDENTIAL_LABELS, needsNewClave } from '@/components/portfolio/portfolio-labels';
import { Alert } from '@/components/ui/alert';
import { Button } from '@/components/ui/button';
import { PATHS } from '@/lib/client/paths';
import { today } from '@/lib/client/server-clock';
import type { NoticeList } from '@/lib/contracts/notices';
import type { Pipeline } from '@/lib/contracts/pipeline';
import type { RiskSubject } from '@/lib/contracts/risk-subject';
import { describeNotice } from '@/lib/domain/notices';
import { describeOutdated, keepsCutOff, type OutdatedReason } from '@/lib/domain/outdated';
import { formatPeriod } from '@/lib/domain/period';
import { formatCount } from '@/lib/domain/pesos';
import { describeProvisional, isBarelyProvisional } from '@/lib/views/figures';
import { describeFiling, describeMonthsSince } from '@/lib/views/standing-words';
import { tabLink } from './tab-links';

interface StandingAlertsProps {
  subject: RiskSubject;
  assessed: Pipeline | undefined;
}

/** What the reader must know before trusting the figures. */
export function StandingAlerts({ subject, assessed }: StandingAlertsProps) {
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

export function PendingNoticeAlert({ list: { notices, today } }: { list: NoticeList }) {
  const [first, ...others] = notices.filter(({ pending }) => pending);
  if (!first) return null;
  return (
    <Alert variant="warning">
      {describeNotice(first, today)}.{' '}
      <Link to={tabLink('notificaciones')} className="link">
        {others.length > 0 ? `Ver las ${formatCount(others.length + 1, 'pendiente')}` : 'Ver la notificación'}
      </Link>
    </Alert>
  );
}

interface OutdatedAlertProps {
  reasons: OutdatedReason[];
  /** A what-if is worked out again at its own date. */
  whatIf: boolean;
  busy: boolean;
  onRefresh(): void;
}

/** It follows the reader down the page, since every tab shows the same outdated figures. */
export function OutdatedAlert({ reasons, whatIf, busy, onRefresh }: OutdatedAlertProps) {
  if (reasons.length === 0) return null;
  return (
    <Alert
      variant="warning"
      className="sticky top-14 z-20 border border-warning/40 lg:top-3"
      action={
        <Button size="sm" busy={busy} onClick={onRefresh}>
          {whatIf || keepsCutOff(reasons) ? 'Recalcular' : 'Actualizar'}
        </Button>
      }
    >
      Estas cifras están desactualizadas: {describeOutdated(reasons)}.
    </Alert>
  );
}
