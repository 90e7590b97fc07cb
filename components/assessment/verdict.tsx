import { describeCoverage } from '@/components/common/coverage';
import { FigureRow } from '@/components/common/figures';
import { LevelBadge } from '@/components/common/level-badge';
import { Pesos } from '@/components/common/pesos';
import { Badge } from '@/components/ui/badge';
import { Collapsible } from '@/components/ui/collapsible';
import type { Assessment, Charges } from '@/lib/contracts/assessment';
import { formatDate } from '@/lib/domain/calendar-date';
import { formatInteger, formatPesos } from '@/lib/domain/pesos';
import { LEVEL_LABELS, SCORE_DISCLAIMER } from '@/lib/domain/risk-level';
import { coverageOf } from './assessment-facts';

const PARTS = { tax: 'Impuesto', indexation: 'Reajuste', interest: 'Intereses', fines: 'Multas' } as const;

function Breakdown({ charges }: { charges: Charges }) {
  return (
    <dl className="grid grid-cols-2 gap-x-4 gap-y-1.5 sm:grid-cols-4">
      {(Object.keys(PARTS) as (keyof typeof PARTS)[]).map((part) => (
        <div key={part}>
          <dt className="caption">{PARTS[part]}</dt>
          <dd className="figure text-[13px] font-medium">{formatPesos(charges[part])}</dd>
        </div>
      ))}
    </dl>
  );
}

/** Figures that stand beside the determined exposure and are never added to it. */
function asides({ exposure, unreviewed }: Assessment) {
  const { contingent, other, overstatedCarryForward } = exposure;
  const rows = [
    {
      label: 'Exposición contingente',
      note: 'Solo si hechos que no vemos resultan en contra',
      amount: contingent.total,
    },
    { label: 'Otras deudas', note: 'PPM, retenciones y recargos por atraso', amount: other },
    { label: 'Remanente sobrestimado', note: 'Será impuesto cuando se use', amount: overstatedCarryForward },
  ].filter(({ amount }) => amount > 0);
  if (!unreviewed) return rows;
  const level = `Nivel ${LEVEL_LABELS[unreviewed.level].toLowerCase()}`;
  const unreviewedContingent = unreviewed.exposure.contingent.total;
  return rows.concat({
    label: 'Sin descontar lo explicado',
    note: unreviewedContingent > 0 ? `${level}, y ${formatPesos(unreviewedContingent)} contingente` : level,
    amount: unreviewed.exposure.determined.total,
  });
}

/** How much, at what date, and on how much data. */
export function Verdict({ assessment }: { assessment: Assessment }) {
  const { level, score, exposure, asOf } = assessment;
  const { determined, audit } = exposure;
  const known = level !== 'unknown';
  const rows = asides(assessment);
  return (
    <div className="grid grid-cols-1 gap-3">
      <div className="flex flex-wrap items-start justify-between gap-x-6 gap-y-2">
        <div>
          <h2 className="caption">Exposición determinada al {formatDate(asOf)}</h2>
          <p className="flex flex-wrap items-center gap-x-2">
            <Pesos
              value={known ? determined.total : null}
              unknown="Faltan datos"
              className="text-[28px] leading-tight font-semibold tracking-tight sm:text-4xl"
            />
            {exposure.provisional && <Badge variant="warning">Provisional</Badge>}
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
          <span className="caption sm:col-span-2">{describeCoverage(coverageOf(assessment))}</span>
        </p>
      </div>
      {!known && (
        <p className="text-[13px]">
          Ningún mes tiene a la vez sus registros y su F29, así que no podemos decir si debe algo.
        </p>
      )}
      {determined.total > 0 && <Breakdown charges={determined} />}
      {(rows.length > 0 || audit.total > determined.total) && (
        <dl className="border-t pt-1.5">
          {audit.total > determined.total && (
            <FigureRow label="Si lo detecta una fiscalización">
              <Pesos value={audit.total} />
            </FigureRow>
          )}
          {rows.map(({ label, note, amount }) => (
            <FigureRow key={label} label={<span className="text-foreground">{label}</span>} note={note}>
              <Pesos value={amount} />
            </FigureRow>
          ))}
        </dl>
      )}
      {exposure.contingent.total > 0 && (
        <Collapsible summary="Desglose de la contingente" className="-my-2">
          <div className="pb-2 pl-4.5">
            <Breakdown charges={exposure.contingent} />
          </div>
        </Collapsible>
      )}
      <p className="caption">{SCORE_DISCLAIMER}</p>
    </div>
  );
}
