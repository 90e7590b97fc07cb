import { useState } from 'react';
import { Bar } from '@/components/charts/bar-list';
import { MonthChart } from '@/components/charts/month-chart';
import type { Unit } from '@/components/charts/series';
import { Stat, Unknown } from '@/components/common/figures';
import { Loaded } from '@/components/common/loaded';
import { Pesos } from '@/components/common/pesos';
import { Section } from '@/components/common/section';
import { RunList } from '@/components/history/run-list';
import { Pagination } from '@/components/ui/pagination';
import { HISTORY_PAGE_SIZE, usePipelineList } from '@/lib/client/queries/pipelines';
import { useResource } from '@/lib/client/use-resource';
import { lacksFindings } from '@/lib/contracts/abridged';
import type { Assessment, SupplierShare } from '@/lib/contracts/assessment';
import type { Trends } from '@/lib/contracts/dashboard';
import type { RiskSubject } from '@/lib/contracts/risk-subject';
import { formatPeriodShort } from '@/lib/domain/period';
import { formatCount, formatDecimal, formatInteger, formatPesos } from '@/lib/domain/pesos';
import { SCORE_DISCLAIMER } from '@/lib/domain/risk-level';
import { formatRut } from '@/lib/domain/rut';
import { coverageOf, describeCoverage } from '@/lib/views/figures';
import { CompanyPeers, IndividualPeers } from './peers';

const SHOWN_AT_FIRST = 5;

function ScoreContributions({ assessment }: { assessment: Assessment }) {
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

function describeChange({ momPercentageChange: change, previousPeriod }: Trends['riskMonthlyAverage']): string {
  if (change === null) return 'Sin mes anterior';
  const against = previousPeriod ? `a ${formatPeriodShort(previousPeriod)}` : 'al mes anterior';
  return `${change > 0 ? '+' : ''}${formatDecimal(change, 1)}% frente ${against}`;
}

const inMonth = (label: string, { period }: Trends['riskMonthlyAverage']) =>
  period ? `${label}, ${formatPeriodShort(period)}` : label;

const decimalOrUnknown = (value: number | null) =>
  value === null ? <Unknown /> : formatDecimal(value, Number.isInteger(value) ? 0 : 1);

function Figures({ subjectId }: { subjectId: string }) {
  return (
    <Section
      title="Sus evaluaciones"
      description="El puntaje y la exposición son el promedio de las evaluaciones del mes."
      className="md:col-span-2"
    >
      <Loaded resource={useResource('getTrends', { params: { id: subjectId } }, { saved: true })} what="las tendencias">
        {({ assessments, riskMonthlyAverage: risk, exposureMonthlyAverage: exposure }) => (
          <dl className="grid grid-cols-2 gap-4 md:grid-cols-4">
            <Stat label="En total" note={formatCount(assessments.failedTotal, 'fallida')}>
              {formatInteger(assessments.total)}
            </Stat>
            <Stat label="Promedio al mes" note={describeChange(assessments.monthlyAverage)}>
              {decimalOrUnknown(assessments.monthlyAverage.value)}
            </Stat>
            <Stat label={inMonth('Puntaje', risk)} note={describeChange(risk)}>
              {decimalOrUnknown(risk.value)}
            </Stat>
            <Stat label={inMonth('Exposición', exposure)} note={describeChange(exposure)}>
              <Pesos value={exposure.value} />
            </Stat>
          </dl>
        )}
      </Loaded>
    </Section>
  );
}

function Trend({
  subjectId,
  metric,
  title,
  unit,
}: {
  subjectId: string;
  metric: 'risk' | 'exposure';
  title: string;
  unit: Unit;
}) {
  return (
    <Section title={title}>
      <Loaded
        resource={useResource('getTrendChart', { params: { id: subjectId }, body: { metric } }, { saved: true })}
        what="el gráfico"
      >
        {({ data }) => <MonthChart label={title} unit={unit} series={data} />}
      </Loaded>
    </Section>
  );
}

function Suppliers({ suppliers }: { suppliers: SupplierShare[] }) {
  return (
    <Section title="Principales proveedores" description="Por su parte de las compras.">
      {suppliers.length === 0 && <p className="caption">No hay compras cargadas.</p>}
      {suppliers.map(({ rut, name, documents, vat, share }) => (
        <Bar
          key={rut}
          label={
            <>
              {name}
              <span className="caption block">
                {formatRut(rut)} · {formatCount(documents, 'doc.', 'docs.')} · IVA&nbsp;{formatPesos(vat)}
              </span>
            </>
          }
          figure={`${formatDecimal(100 * share, 1)}%`}
          share={share}
        />
      ))}
    </Section>
  );
}

function Runs({ subjectId }: { subjectId: string }) {
  const [page, setPage] = useState(1);
  const runs = usePipelineList(page, HISTORY_PAGE_SIZE, subjectId);
  return (
    <Section title="Evaluaciones" flush>
      <Loaded resource={runs} what="sus evaluaciones" inset>
        {({ data }) => <RunList runs={data} />}
      </Loaded>
      <Pagination page={page} pageSize={HISTORY_PAGE_SIZE} total={runs.data?.total} onPageChange={setPage} />
    </Section>
  );
}

export function TrendsSection({ assessment, subject }: { assessment: Assessment | undefined; subject: RiskSubject }) {
  return (
    <div className="grid grid-cols-1 items-start gap-3 sm:gap-4 md:grid-cols-2">
      <Figures subjectId={subject.id} />
      <Trend subjectId={subject.id} metric="exposure" title="Exposición por mes de evaluación" unit="pesos" />
      <Trend subjectId={subject.id} metric="risk" title="Puntaje por mes de evaluación" unit="score" />
      <Runs subjectId={subject.id} />
      {assessment && <ScoreContributions assessment={assessment} />}
      {assessment && <Suppliers suppliers={assessment.mainSuppliers} />}
      <Section title="Entre sus pares">
        {subject.riskSubjectType === 'individual' ? <IndividualPeers /> : <CompanyPeers subjectId={subject.id} />}
      </Section>
    </div>
  );
}
