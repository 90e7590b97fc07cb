import type { NewsItem } from '../../../lib/contracts/dashboard.ts';
import { LEVEL_LABELS, RISK_LEVELS, type RiskLevel } from '../../../lib/domain/risk-level.ts';
import type { RunChange } from '../../infra/database/schema/runs.ts';
import { displayName, type SubjectRow } from '../clients/index.ts';
import { describeChange, type Run, type SubjectLabel, wordResult } from '../evaluation/index.ts';

type Headline = Pick<NewsItem, 'kind' | 'tone' | 'title'>;

const capitalized = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

function levelHeadline(from: RiskLevel, to: RiskLevel): Headline {
  const worse = RISK_LEVELS.indexOf(to) > RISK_LEVELS.indexOf(from);
  const tone = from === 'unknown' ? 'neutral' : worse ? 'bad' : 'good';
  return { kind: 'level-changed', tone, title: `Su nivel pasó de «${LEVEL_LABELS[from]}» a «${LEVEL_LABELS[to]}»` };
}

function headlineOf(run: Run, change: RunChange, level: RiskLevel): Headline {
  const { previous } = change;
  if (!previous)
    return { kind: 'first-assessment', tone: change.new > 0 ? 'bad' : 'neutral', title: 'Primera evaluación' };
  const title = capitalized(describeChange(change, level).join(', '));
  if (change.new > 0) return { kind: 'new-findings', tone: 'bad', title };
  if (level === 'unknown' && previous.level !== level) return levelHeadline(previous.level, level);
  if (change.changed === 0 && change.resolved > 0) {
    // Findings that vanish with their data are not good news.
    const lostData = (run.periodsReconciled ?? 0) < previous.periodsReconciled;
    return { kind: 'resolved-findings', tone: lostData ? 'neutral' : 'good', title };
  }
  if (change.changed > 0 || change.taxChanged || change.explained || change.prescribed || change.reopened) {
    const grew = (run.exposure ?? 0) > (previous.exposure ?? 0);
    return { kind: 'changed-findings', tone: grew ? 'bad' : 'neutral', title };
  }
  if (previous.level !== level) return levelHeadline(previous.level, level);
  if (change.newSignals > 0) return { kind: 'new-findings', tone: 'neutral', title };
  return { kind: 'source-failed', tone: 'bad', title: 'Una fuente dejó de responder' };
}

export function runNews({ run, subject }: { run: Run; subject: SubjectLabel }): NewsItem {
  const headline: Headline =
    run.change && run.level
      ? headlineOf(run, run.change, run.level)
      : { kind: 'run-failed', tone: 'bad', title: 'La evaluación falló' };
  return {
    ...headline,
    id: run.id,
    at: (run.finishedAt ?? run.createdAt).toISOString(),
    riskSubjectId: run.riskSubjectId,
    riskSubjectName: displayName(subject),
    sample: run.sample,
    pipelineId: run.id,
    message: run.errorDetails ?? wordResult(run).message,
  };
}

export const credentialNews = (subject: SubjectRow, at: Date): NewsItem => ({
  id: `credentials-${subject.id}`,
  kind: 'credentials-rejected',
  tone: 'bad',
  at: at.toISOString(),
  riskSubjectId: subject.id,
  riskSubjectName: displayName(subject),
  sample: subject.sample,
  pipelineId: null,
  title: subject.credentialState === 'rejected' ? 'Clave tributaria rechazada' : 'Clave tributaria por reingresar',
  message: subject.credentialMessage ?? 'Ingresa su clave de nuevo para volver a leer sus registros del SII.',
});
