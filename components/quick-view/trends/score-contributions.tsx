import { useState } from 'react';
import { Bar } from '@/components/charts/bar-list';
import { Section } from '@/components/common/section';
import { lacksFindings } from '@/lib/contracts/abridged';
import type { Assessment } from '@/lib/contracts/assessment';
import { formatPeriodShort } from '@/lib/domain/period';
import { formatDecimal, formatInteger } from '@/lib/domain/pesos';
import { SCORE_DISCLAIMER } from '@/lib/domain/risk-level';
import { coverageOf, describeCoverage } from '@/lib/views/figures';

const SHOWN_AT_FIRST = 5;

export function ScoreContributions({ assessment }: { assessment: Assessment }) {
  const [showingAll, setShowingAll] = useState(false);
  const { score } = assessment;
  const scoring = assessment.findings
    .filter(({ scoreContribution }) => scoreContribution > 0)
    .sort((a, b) => b.scoreContribution - a.scoreContribution);
  if (!score || scoring.length === 0) return null;
  const shown = showingAll ? scoring : scoring.slice(0, SHOWN_AT_FIRST);
  return (
    <Section
      title="De dónde sale el puntaje"
      description={`${formatInteger(score)} de 100, con ${describeCoverage(coverageOf(assessment))}. ${SCORE_DISCLAIMER}`}
    >
      {shown.map(({ id, title, period, scoreContribution }) => (
        <Bar
          key={id}
          label={
            <>
              {title} <span className="caption whitespace-nowrap">{period && formatPeriodShort(period)}</span>
            </>
          }
          figure={formatDecimal(scoreContribution, 1)}
          share={scoreContribution / score}
        />
      ))}
      {shown.length < scoring.length && (
        <button type="button" className="link justify-self-start text-[13px]" onClick={() => setShowingAll(true)}>
          {lacksFindings(assessment) ? 'Ver más aportes' : `Ver los ${formatInteger(scoring.length)} aportes`}
        </button>
      )}
    </Section>
  );
}
