import { Fragment } from 'react';
import { Link } from 'react-router';
import { LevelBadge } from '@/components/common/badges';
import { Blocks } from '@/components/common/blocks';
import { Pesos } from '@/components/common/pesos';
import { Badge } from '@/components/ui/badge';
import { cn } from '@/components/ui/class-names';
import { Collapsible } from '@/components/ui/collapsible';
import type { Assessment } from '@/lib/contracts/assessment';
import { knownExposure, unreadMonths } from '@/lib/contracts/known-exposure';
import { formatDate } from '@/lib/domain/calendar-date';
import { formatInteger } from '@/lib/domain/pesos';
import { SCORE_DISCLAIMER } from '@/lib/domain/risk-level';
import { exposureBlocks } from '@/lib/views/debts';
import {
  coverageOf,
  describeCoverage,
  describeProvisional,
  describeUnreviewed,
  hasUnquantifiedDebt,
  isBarelyProvisional,
  unreviewedExposure,
} from '@/lib/views/figures';
import { blocks, note, paragraph, sentences } from '@/lib/views/model';
import { notCheckedSentence } from '@/lib/views/not-checked';
import { replayBlocks } from '@/lib/views/replay';
import { NOTHING_COMPARED, returnsAlone } from '@/lib/views/returns-wording';
import { Debts } from './debts';

/** Figures that stand beside the determined exposure and are never added to it. */
function asidesOf(assessment: Assessment): [label: string, amount: number | null][] {
  const { exposure, unreviewed } = assessment;
  const asides: [string, number][] = [
    ['Aparte, contingente', exposure.overall.contingent.total],
    ['Aparte, remanente sobrestimado', exposure.overstatedCarryForward],
  ];
  const shown = asides.filter(([, amount]) => amount > 0);
  if (!unreviewed) return shown;
  return [...shown, ['Sin descontar lo explicado', unreviewedExposure(assessment, unreviewed.exposure).determined]];
}

interface VerdictProps {
  assessment: Assessment;
  /** What else keeps the figure from being the whole story. */
  warning?: string;
  /** Where what is missing is listed whole. With it, this keeps to a few lines. */
  missingLink?: string;
}

/** How much, at what date, and on how much data. */
export function Verdict({ assessment, warning, missingLink }: VerdictProps) {
  const { level, score, exposure, asOf } = assessment;
  const known = knownExposure(assessment).determined;
  const limits = sentences(warning, notCheckedSentence(assessment));
  return (
    <div className="grid grid-cols-1 content-start gap-1">
      <h2 className="caption">Exposición determinada al {formatDate(asOf)}</h2>
      <p className="-mt-1 flex flex-wrap items-center gap-x-2.5">
        {Boolean(known) && (hasUnquantifiedDebt(assessment) || unreadMonths(assessment.sources)) && (
          <span className="text-[13px]">Al menos </span>
        )}
        <Pesos
          value={known}
          unknown={returnsAlone(assessment) ? 'Sin determinar' : 'Faltan datos'}
          className="text-[28px] leading-tight font-semibold tracking-tight sm:text-4xl"
        />{' '}
        {level !== 'unknown' && <LevelBadge level={level} className="h-6 px-2 text-[13px]" />}{' '}
        {exposure.provisional && (
          <Badge
            variant={isBarelyProvisional(exposure) ? 'secondary' : 'warning'}
            title={describeProvisional(exposure)}
          >
            Provisional
          </Badge>
        )}
      </p>
      <p className="caption">
        {describeCoverage(coverageOf(assessment))}
        {score !== null && <span title={SCORE_DISCLAIMER}> · puntaje {formatInteger(score)}, de Sereno</span>}
      </p>
      <dl className="grid grid-cols-[auto_1fr] gap-x-2 text-[13px] empty:hidden">
        {asidesOf(assessment).map(([label, amount]) => (
          <Fragment key={label}>
            <dt>{label}</dt>
            <dd className="font-semibold">
              <Pesos value={amount} />
            </dd>
          </Fragment>
        ))}
      </dl>
      {limits && (
        <p className="mt-0.5 flex items-end gap-2 border-l-2 border-level-medium pl-2 text-xs">
          <span className={cn('min-w-0 flex-1', missingLink && 'max-md:line-clamp-3')}>{limits}</span>
          {missingLink && (
            <Link to={missingLink} className="link shrink-0">
              Qué falta
            </Link>
          )}
        </p>
      )}
    </div>
  );
}

/** The figure by part and by tax. */
export function Breakdown({ assessment }: { assessment: Assessment }) {
  return (
    <div className="grid grid-cols-1 gap-3 pt-1">
      <Blocks
        blocks={blocks(
          returnsAlone(assessment) && paragraph(NOTHING_COMPARED),
          ...exposureBlocks(assessment),
          note(describeUnreviewed(assessment)),
          note(SCORE_DISCLAIMER),
        )}
      />
    </div>
  );
}

/** The debts behind the figure, and the IVA month by month. */
export function Arithmetic({ assessment }: { assessment: Assessment }) {
  const replay = replayBlocks(assessment);
  return (
    <>
      <Debts debts={assessment.debts} />
      {replay.length > 0 && (
        <Collapsible summary="El IVA, calculado de nuevo mes a mes">
          <div className="grid grid-cols-1 gap-3">
            <Blocks blocks={replay} />
          </div>
        </Collapsible>
      )}
    </>
  );
}
