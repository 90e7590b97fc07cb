import { Link } from 'react-router';
import { findingAnchor } from '@/components/assessment/finding-item';
import { Verdict } from '@/components/assessment/verdict';
import { Loaded } from '@/components/common/loaded';
import { Card, CardContent } from '@/components/ui/card';
import type { Resource } from '@/lib/client/use-resource';
import type { Assessment } from '@/lib/contracts/assessment';
import type { Pipeline } from '@/lib/contracts/pipeline';
import type { RiskSubject } from '@/lib/contracts/risk-subject';
import { isOpen } from '@/lib/domain/open-finding';
import { formatCount } from '@/lib/domain/pesos';
import { briefPeriods } from '@/lib/views/figures';
import { groupFindings } from '@/lib/views/findings';
import { tabLink } from './tab-links';

const STEPS_SHOWN = 2;

function WhatNow({ assessment }: { assessment: Assessment }) {
  const steps = groupFindings(assessment.findings.filter(isOpen)).slice(0, STEPS_SHOWN);
  const notRun = assessment.checks.filter(({ outcome }) => outcome === 'missing-data').length;
  return (
    <CardContent className="grid grid-cols-1 content-start gap-2.5 max-md:border-t md:border-l text-[13px]">
      <h2 className="text-sm font-semibold">{steps.length > 0 ? 'Por qué, y qué hacer' : 'Qué hacer'}</h2>
      {steps.map(([finding, ...others]) => (
        <div key={finding.id}>
          <Link to={`?${new URLSearchParams({ hallazgo: finding.id })}#${findingAnchor(finding.id)}`} className="link">
            {finding.title}
          </Link>{' '}
          <span className="caption">{briefPeriods([finding, ...others].map(({ period }) => period))}</span>
          <p className="mt-0.5">{finding.nextStep}</p>
        </div>
      ))}
      {steps.length === 0 && assessment.level !== 'unknown' && (
        <p>Ningún hallazgo pendiente en lo que pudimos revisar.</p>
      )}
      {assessment.notices.map((notice) => (
        <p key={notice} className="border-l-2 border-level-medium pl-2.5">
          {notice}
        </p>
      ))}
      {assessment.missing.length > 0 && (
        <p className="text-muted-foreground">
          {notRun > 0
            ? `${formatCount(notRun, 'revisión no se pudo', 'revisiones no se pudieron')} completar por falta de datos.`
            : 'Algunos meses no se pudieron revisar completos.'}{' '}
          <Link to={tabLink('cobertura')} className="link">
            Ver qué falta
          </Link>
        </p>
      )}
    </CardContent>
  );
}

export function ResultCard({ subject, assessed }: { subject: RiskSubject; assessed: Resource<Pipeline> | null }) {
  if (!assessed)
    return (
      <Card className="p-3 sm:p-4">
        <h2 className="font-semibold">Aún no tiene una evaluación</h2>
        <p className="text-[13px] text-muted-foreground">
          {subject.dataUpdatedAt
            ? 'Sus datos ya están cargados. Evalúalo para saber cuánto podría cobrarle el SII, y por qué.'
            : 'Sube sus registros de compras y ventas y sus F29, o tráelos desde el SII. Después, evalúalo.'}
        </p>
      </Card>
    );
  return (
    <Card>
      <Loaded resource={assessed} what="la evaluación" inset>
        {({ riskAssessment }) =>
          riskAssessment && (
            <div className="grid grid-cols-1 md:grid-cols-[3fr_2fr]">
              <CardContent>
                <Verdict assessment={riskAssessment} />
              </CardContent>
              <WhatNow assessment={riskAssessment} />
            </div>
          )
        }
      </Loaded>
    </Card>
  );
}
