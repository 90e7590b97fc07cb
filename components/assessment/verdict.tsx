import { Fragment } from 'react';
import { LevelBadge } from '@/components/common/badges';
import { Blocks } from '@/components/common/blocks';
import { describeCoverage } from '@/components/common/coverage';
import { Pesos } from '@/components/common/pesos';
import { Badge } from '@/components/ui/badge';
import type { Assessment, Charges, Exposure } from '@/lib/contracts/assessment';
import { exposureByTax, knownExposure } from '@/lib/contracts/known-exposure';
import { formatDate } from '@/lib/domain/calendar-date';
import { formatInteger, formatPesos } from '@/lib/domain/pesos';
import { LEVEL_LABELS, SCORE_DISCLAIMER } from '@/lib/domain/risk-level';
import { CHARGE_LABELS, coverageOf, isBarelyProvisional } from '@/lib/views/figures';
import { facts } from '@/lib/views/model';
import { notCheckedSentence } from '@/lib/views/not-checked';
import { describeReturns, NOTHING_COMPARED, returnsAlone } from '@/lib/views/returns-wording';
import { Debts } from './debts';

function Breakdown({ charges }: { charges: Charges }) {
  return (
    <dl className="grid grid-cols-2 gap-x-4 gap-y-1.5 sm:grid-cols-4">
      {CHARGE_LABELS.map(([part, label]) => (
        <div key={part}>
          <dt className="caption">{label}</dt>
          <dd className="figure text-[13px] font-medium">{formatPesos(charges[part])}</dd>
        </div>
      ))}
    </dl>
  );
}

/** `IVA $1.000 · PPM $200`; empty where the class has no pesos. */
const splitOf = (exposure: Exposure, of: 'determined' | 'contingent'): string =>
  exposureByTax(exposure)
    .flatMap((tax) => (tax[of].total > 0 ? `${tax.label}\u00a0${formatPesos(tax[of].total)}` : []))
    .join(' · ');

/** Figures that stand beside the determined exposure and are never added to it. */
function asides({
  exposure,
  unreviewed,
  coverage,
  findings,
}: Assessment): { label: string; note: string; amount: number | null }[] {
  const { determined, audit, contingent } = exposure.overall;
  const rows = [
    {
      label: 'Si lo detecta el SII',
      note: 'Con la multa de una fiscalización',
      amount: audit.total > determined.total ? audit.total : 0,
    },
    {
      label: 'Exposición contingente',
      note: `Depende de hechos que no vemos. ${splitOf(exposure, 'contingent')}`,
      amount: contingent.total,
    },
    { label: 'Remanente sobrestimado', note: 'Será impuesto cuando se use', amount: exposure.overstatedCarryForward },
  ].filter(({ amount }) => amount > 0);
  if (!unreviewed) return rows;
  const level = `Nivel ${LEVEL_LABELS[unreviewed.level].toLowerCase()}`;
  const unreviewedContingent = unreviewed.exposure.overall.contingent.total;
  const unexplained = findings.map((finding) => ({ ...finding, explained: null }));
  return [
    ...rows,
    {
      label: 'Sin descontar lo explicado',
      note: unreviewedContingent > 0 ? `${level}, y ${formatPesos(unreviewedContingent)} contingente` : level,
      amount: knownExposure({ exposure: unreviewed.exposure, coverage, findings: unexplained }).determined,
    },
  ];
}

/** How much, at what date, and on how much data. */
export function Verdict({ assessment }: { assessment: Assessment }) {
  const { level, score, exposure, asOf } = assessment;
  const { determined } = exposure.overall;
  const alone = returnsAlone(assessment);
  const notChecked = notCheckedSentence(assessment);
  const known = knownExposure(assessment).determined;
  const coverage = coverageOf(assessment);
  const rows = asides(assessment);
  return (
    <div className="grid grid-cols-1 content-start gap-3">
      <div className="flex flex-wrap items-start justify-between gap-x-6 gap-y-2">
        <div>
          <h2 className="caption">Exposición determinada al {formatDate(asOf)}</h2>
          <p className="flex flex-wrap items-center gap-x-2">
            <Pesos
              value={known}
              unknown={alone ? 'Sin determinar' : 'Faltan datos'}
              className="text-[28px] leading-tight font-semibold tracking-tight sm:text-4xl"
            />
            {exposure.provisional && (
              <Badge variant={isBarelyProvisional(exposure) ? 'secondary' : 'warning'}>Provisional</Badge>
            )}
          </p>
        </div>
        <p className="flex flex-wrap items-center gap-x-2 gap-y-1 text-[13px] sm:grid sm:grid-cols-[auto_auto] sm:justify-items-end">
          <LevelBadge level={level} className="h-6 px-2 text-[13px]" />
          {score !== null && (
            <span className="figure">
              <span className="sr-only">Puntaje </span>
              <span className="font-semibold">{formatInteger(score)}</span>
              <span className="text-muted-foreground">/100</span>
            </span>
          )}
          <span className="caption sm:col-span-2">{describeCoverage(coverage)}</span>
        </p>
      </div>
      {determined.total > 0 && <p className="-mt-1 text-[13px] font-medium">{splitOf(exposure, 'determined')}</p>}
      {known === null && !alone && (
        <p className="text-[13px]">
          {coverage.periodsReconciled === 0
            ? 'Ningún mes tiene a la vez sus registros y su F29, así que no podemos calcular cuánto debe.'
            : 'Hay hallazgos cuyo monto no se puede calcular con los archivos cargados.'}
        </p>
      )}
      {determined.total > 0 && <Breakdown charges={determined} />}
      {rows.length > 0 && (
        <dl className="grid grid-cols-[1fr_auto] gap-x-3 border-t pt-1 text-[13px]">
          {rows.map(({ label, note, amount }) => (
            <Fragment key={label}>
              <dt className="mt-1.5">{label}</dt>
              <dd className="mt-1.5 text-right font-medium">
                <Pesos value={amount} />
              </dd>
              <dd className="caption col-span-2">{note}</dd>
            </Fragment>
          ))}
        </dl>
      )}
      <Debts debts={assessment.debts} />
      {alone && (
        <>
          <p className="text-[13px] font-medium">{NOTHING_COMPARED}</p>
          <Blocks blocks={[facts(describeReturns(alone))]} />
        </>
      )}
      {notChecked && <p className="border-l-2 border-level-medium pl-2.5 text-[13px]">{notChecked}</p>}
      <p className="caption">{SCORE_DISCLAIMER}</p>
    </div>
  );
}
