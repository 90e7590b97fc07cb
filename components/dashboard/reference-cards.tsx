import { useState } from 'react';
import { Link } from 'react-router';
import { FigureRow } from '@/components/common/figures';
import { Loaded } from '@/components/common/loaded';
import { Section } from '@/components/common/section';
import { PATHS } from '@/lib/client/paths';
import { useDashboard } from '@/lib/client/queries/dashboard';
import { formatDate } from '@/lib/domain/calendar-date';
import { formatDecimal, formatInteger } from '@/lib/domain/pesos';
import { formatInstant } from '@/lib/domain/santiago-time';
import { describeDaysLeft } from './deadline-card';

const DEADLINES_SHOWN = 6;

export function CalendarCard({ sample }: { sample: boolean | undefined }) {
  const deadlines = useDashboard('getDeadlines', { sample }).data?.deadlines;
  const [showingAll, setShowingAll] = useState(false);
  if (!deadlines) return null;
  const shown = showingAll ? deadlines : deadlines.slice(0, DEADLINES_SHOWN);
  return (
    <Section title="Próximos vencimientos">
      <dl>
        {shown.map(({ title, date, daysLeft, description }) => (
          <FigureRow
            key={title + date + description}
            label={<span className="text-foreground">{title}</span>}
            note={description}
          >
            <span className="whitespace-nowrap">{formatDate(date)}</span>
            <span className="caption block font-normal">{describeDaysLeft(daysLeft)}</span>
          </FigureRow>
        ))}
      </dl>
      {deadlines.length > DEADLINES_SHOWN && (
        <button type="button" className="link w-fit text-[13px]" onClick={() => setShowingAll(!showingAll)}>
          {showingAll ? 'Ver solo los más próximos' : `Ver los ${formatInteger(deadlines.length)} vencimientos`}
        </button>
      )}
    </Section>
  );
}

export function IndicatorsCard() {
  return (
    <Section title="Indicadores">
      <Loaded resource={useDashboard('getIndicators')} what="los indicadores">
        {({ indicators }) => (
          <dl>
            {indicators.map(({ key, name, value, unit, decimals, dateLabel, source, outdated }) => (
              <FigureRow
                key={key}
                label={
                  <span title={source}>
                    <span className="text-foreground">{name}</span>{' '}
                    <span className="inline-block text-xs">{dateLabel}</span>
                  </span>
                }
                note={
                  outdated && (
                    <Link to={`${PATHS.settings}?tab=parametros`} className="link">
                      Falta un valor más reciente
                    </Link>
                  )
                }
              >
                <span className="figure">{`${unit === 'pesos' ? '$' : ''}${formatDecimal(value, decimals)}${unit === 'percent' ? '%' : ''}`}</span>
              </FigureRow>
            ))}
          </dl>
        )}
      </Loaded>
    </Section>
  );
}

const ACTIVITIES = [
  ['assessments', 'Evaluaciones'],
  ['failed', 'Evaluaciones fallidas'],
  ['uploads', 'Archivos subidos'],
  ['explanations', 'Hallazgos explicados'],
] as const;

export function ActivityCard({ sample }: { sample: boolean | undefined }) {
  return (
    <Section title="Tu equipo este mes">
      <Loaded resource={useDashboard('getActivity', { sample })} what="la actividad">
        {({ thisMonth, total, running, lastRunAt }) => (
          <>
            <dl>
              {ACTIVITIES.map(([key, label]) => (
                <FigureRow key={key} label={label}>
                  {formatInteger(thisMonth[key])}{' '}
                  <span className="caption font-normal">({formatInteger(total[key])} en total)</span>
                </FigureRow>
              ))}
            </dl>
            <p className="caption">
              {running > 0 && `${formatInteger(running)} en curso. `}
              {lastRunAt && `La última fue el ${formatInstant(lastRunAt)}. `}
              <Link to={PATHS.history} className="link">
                Ver la actividad
              </Link>
            </p>
          </>
        )}
      </Loaded>
    </Section>
  );
}
