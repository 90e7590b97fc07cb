import { useState } from 'react';
import { Bar } from '@/components/charts/bar-list';
import { MonthChart } from '@/components/charts/month-chart';
import type { Unit } from '@/components/charts/series';
import { Loaded } from '@/components/common/loaded';
import { Section } from '@/components/common/section';
import { ToggleGroup } from '@/components/ui/toggle-group';
import { useDashboard } from '@/lib/client/queries/dashboard';
import type { PortfolioStatistics } from '@/lib/contracts/dashboard';
import { formatInteger } from '@/lib/domain/pesos';
import { LEVEL_LABELS, type RiskLevel, SCORE_DISCLAIMER } from '@/lib/domain/risk-level';
import { TallyLink } from './tally-link';

const LEVEL_COLORS: Record<RiskLevel, string> = {
  critical: 'bg-level-critical',
  high: 'bg-level-high',
  medium: 'bg-level-medium',
  low: 'bg-level-low',
  unknown: 'bg-level-unknown',
};

export function RiskDistribution({ statistics }: { statistics: PortfolioStatistics }) {
  return (
    <Section title="Clientes por nivel de riesgo">
      {statistics.distribution.map((tally) => (
        <TallyLink key={tally.level} tally={tally}>
          <Bar
            label={LEVEL_LABELS[tally.level]}
            figure={formatInteger(tally.count)}
            share={tally.count / statistics.subjects.count}
            color={LEVEL_COLORS[tally.level]}
          />
        </TallyLink>
      ))}
      <p className="caption">{SCORE_DISCLAIMER}</p>
    </Section>
  );
}

const UNITS: Record<Unit, string> = { pesos: 'Exposición', score: 'Puntaje', count: 'Evaluados' };

export function PortfolioTrend({ sample }: { sample: boolean | undefined }) {
  const [unit, setUnit] = useState<Unit>('pesos');
  const config = useDashboard('getChartConfig', { key: 'portfolio' });
  const chart = useDashboard('getPortfolioChart', { sample });
  return (
    <Section
      title={config.data?.title ?? 'Evolución de la cartera'}
      description={config.data?.description}
      action={<ToggleGroup label="Medida" hideLabel options={UNITS} pressed={[unit]} onPress={setUnit} />}
      className="col-span-full"
    >
      <Loaded resource={config} what="el gráfico">
        {({ series, title }) => (
          <Loaded resource={chart} what="la evolución">
            {({ data }) => (
              <MonthChart
                label={title}
                unit={unit}
                series={series
                  .filter((line) => line.unit === unit)
                  .map(({ key, name }) => ({ name, points: data.find((line) => line.key === key)?.points ?? [] }))}
              />
            )}
          </Loaded>
        )}
      </Loaded>
    </Section>
  );
}
