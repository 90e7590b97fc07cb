import { faArrowRight } from '@fortawesome/free-solid-svg-icons';
import { Link } from 'react-router';
import { findingAnchor } from '@/components/assessment/finding-item';
import { Icon } from '@/components/ui/icon';
import { lastMonth, today } from '@/lib/client/server-clock';
import type { Assessment } from '@/lib/contracts/assessment';
import type { NoticeList } from '@/lib/contracts/notices';
import type { RiskSubject } from '@/lib/contracts/risk-subject';
import { describeNotice } from '@/lib/domain/notices';
import { PATHS } from '@/lib/domain/pages';
import { formatPeriod } from '@/lib/domain/period';
import { formatCount, formatPesos } from '@/lib/domain/pesos';
import { openFindings } from '@/lib/views/figures';
import { countSteps, stepTitle } from '@/lib/views/plan-reading';
import { describeFiling } from '@/lib/views/standing-words';
import { thingsToGet } from '@/lib/views/to-get';
import { sectionLink } from './section-links';

interface NextAction {
  title: string;
  note: string;
  to: string;
}

/** The one thing to do first: what the SII is waiting for, then what is owed, then what is unknown, then the month. */
function nextActionOf(subject: RiskSubject, assessment: Assessment, notices: NoticeList | undefined): NextAction {
  const { id, filing } = subject;
  const notice = notices?.notices.find(({ pending }) => pending);
  if (notice)
    return { title: 'Responder al SII', note: describeNotice(notice, today()), to: sectionLink('notificaciones') };

  const [step] = assessment.corrections.returns;
  if (step)
    return { title: stepTitle(step), note: `Su plan: ${countSteps(assessment.corrections)}`, to: PATHS.plan(id) };

  const ofFiling = (verb: string): NextAction => ({
    title: `${verb} el F29 de ${formatPeriod(filing.period)}`,
    note: describeFiling(filing, today()).replace(/^F29 de \S+ de \d+:? (.)/, (_, first: string) =>
      first.toUpperCase(),
    ),
    to: PATHS.draft(id, filing.period),
  });
  if (filing.state === 'overdue' || filing.state === 'due-without-payment') return ofFiling('Presentar');
  if (filing.state === 'unconfirmed') return { ...ofFiling('Confirmar'), to: sectionLink('datos') };

  const [finding] = [...openFindings(assessment, 'determined'), ...openFindings(assessment, 'contingent')];
  if (finding)
    return {
      title: finding.class === 'determined' ? 'Resolver un hallazgo' : 'Aclarar un hallazgo',
      note: finding.nextStep,
      to: `?${new URLSearchParams({ hallazgo: finding.id })}#${findingAnchor(finding.id)}`,
    };

  const payment = assessment.payments.find(({ state, giro }) => state === 'unconfirmed' && !giro?.overdue);
  if (payment)
    return {
      title: 'Confirmar el pago del IVA postergado',
      note: `${formatPesos(payment.amount)} de ${formatPeriod(payment.period)}`,
      to: sectionLink('hallazgos', 'pagos'),
    };

  const things = thingsToGet(subject, assessment);
  const pressing = things.find(({ warning }) => warning);
  if (pressing) return { title: 'Completar sus datos', note: pressing.title, to: sectionLink('datos') };
  if (filing.state === 'due') return ofFiling('Preparar');
  if (things.length > 0)
    return {
      title: 'Revisar lo que falta',
      note: `Nada urgente. Hay ${formatCount(things.length, 'antecedente')} por conseguir.`,
      to: sectionLink('datos'),
    };
  return {
    title: 'Nada pendiente en lo revisado',
    note: 'Ver el borrador del último mes',
    to: PATHS.draft(id, lastMonth()),
  };
}

interface NextActionProps {
  subject: RiskSubject;
  assessment: Assessment;
  notices: NoticeList | undefined;
}

export function NextActionLink({ subject, assessment, notices }: NextActionProps) {
  const { title, note, to } = nextActionOf(subject, assessment, notices);
  return (
    <div className="relative flex items-center gap-3 rounded-md bg-accent px-3 py-2 hover:bg-accent/70">
      <div className="min-w-0 flex-1">
        <h2 className="sr-only">Qué hacer ahora</h2>
        <Link to={to} className="rounded-xs text-sm font-semibold text-primary after:absolute after:inset-0">
          {title}
        </Link>
        <p className="line-clamp-2 text-xs">{note}</p>
      </div>
      <Icon icon={faArrowRight} className="text-primary" />
    </div>
  );
}
