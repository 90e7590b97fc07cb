import { Section } from '@/components/common/section';
import { Badge, type BadgeVariant } from '@/components/ui/badge';
import type { Assessment, SourceReport } from '@/lib/contracts/assessment';
import { sourceLabel } from '@/lib/domain/assessment-labels';
import { formatPeriodRuns, formatPeriodShort } from '@/lib/domain/period';
import { formatCount } from '@/lib/domain/pesos';
import { formatInstant } from '@/lib/domain/santiago-time';
import { Checks } from './checks';
import { MonthsGrid } from './months-grid';
import { Unchecked } from './unchecked';

const SOURCE_OUTCOMES: Record<SourceReport['outcome'], [string, BadgeVariant]> = {
  ok: ['Con datos', 'success'],
  empty: ['Sin datos', 'secondary'],
  failed: ['Falló', 'destructive'],
  skipped: ['No consultada', 'outline'],
};

function Missing({ assessment }: { assessment: Assessment }) {
  const titles = new Map(assessment.checks.map(({ rule, title }) => [rule, title]));
  return (
    <Section title="Qué falta" description="Con esto correrían las revisiones que quedaron pendientes.">
      {assessment.missing.length === 0 && <p className="text-[13px]">Ninguna revisión quedó esperando un archivo.</p>}
      {assessment.missing.map(({ input, title, periods, rules }) => (
        <div key={input} className="text-[13px]">
          <p className="font-medium">{title}</p>
          <p>{formatPeriodRuns(periods, formatPeriodShort)}</p>
          <p className="caption">
            {rules.length > 3
              ? `Permite ${formatCount(rules.length, 'revisión', 'revisiones')}.`
              : `Permite revisar: ${rules.map((rule) => titles.get(rule) ?? rule).join('; ')}.`}
          </p>
        </div>
      ))}
    </Section>
  );
}

function Sources({ assessment }: { assessment: Assessment }) {
  return (
    <Section
      id="fuentes"
      title="Fuentes"
      description={`${formatCount(assessment.documents, 'documento revisado', 'documentos revisados')}, con las reglas ${assessment.rulesVersion}.`}
    >
      {assessment.sources.map(({ source, outcome, at, message }) => (
        <div key={source} className="grid grid-cols-[1fr_auto] gap-x-3 text-[13px]">
          <p className="font-medium">{sourceLabel(source)}</p>
          <Badge variant={SOURCE_OUTCOMES[outcome][1]}>{SOURCE_OUTCOMES[outcome][0]}</Badge>
          <p className="caption col-span-2">
            {message} {outcome !== 'skipped' && <span className="whitespace-nowrap">({formatInstant(at)})</span>}
          </p>
        </div>
      ))}
    </Section>
  );
}

export function CoverageTab({ assessment }: { assessment: Assessment }) {
  return (
    <div className="grid grid-cols-1 items-start gap-3 sm:gap-4 md:grid-cols-2">
      <div className="grid grid-cols-1 gap-3 sm:gap-4">
        <MonthsGrid assessment={assessment} />
        <Missing assessment={assessment} />
      </div>
      <div className="grid grid-cols-1 gap-3 sm:gap-4">
        <Unchecked amounts={assessment.unchecked} />
        <Checks checks={assessment.checks} />
        <Sources assessment={assessment} />
      </div>
    </div>
  );
}
