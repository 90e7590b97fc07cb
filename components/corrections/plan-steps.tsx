import { faCheck } from '@fortawesome/free-solid-svg-icons';
import { Link } from 'react-router';
import { Pesos } from '@/components/common/pesos';
import { Section } from '@/components/common/section';
import { CopyValue } from '@/components/draft/copy-value';
import { Badge } from '@/components/ui/badge';
import { Collapsible } from '@/components/ui/collapsible';
import { Icon } from '@/components/ui/icon';
import { PATHS } from '@/lib/client/paths';
import type { CorrectionPlan, FiledStep } from '@/lib/contracts/correction-plan';
import type { PlannedReturn } from '@/lib/contracts/corrections';
import { formatBoxValue } from '@/lib/domain/draft-labels';
import { formatPeriod } from '@/lib/domain/period';
import {
  countSteps,
  filedStepNote,
  knownCost,
  knownTotal,
  nothingToCorrect,
  PLAN_DISCLAIMER,
  stepNotes,
  stepTitle,
} from '@/lib/views/plan-reading';

type Box = CorrectionPlan['boxes'][number];

const MARK = 'grid size-6 shrink-0 place-items-center rounded-full text-xs font-semibold';

function Codes({ label, boxes }: { label: string; boxes: (Box & { correct: number; declared?: number })[] }) {
  return (
    <ul aria-label={label} className="divide-y rounded-md border">
      {boxes.map(({ code, label, unit, declared, correct }) => (
        <li key={code} className="flex flex-wrap items-center justify-end gap-x-3 py-0.5 pr-1 pl-2">
          <span className="min-w-0 flex-1 basis-52 py-1">
            <span className="figure font-medium">{code}</span> {label}
          </span>
          <span className="flex items-center gap-1">
            {declared !== undefined && (
              <span className="figure text-muted-foreground">
                <span className="sr-only">Declarado: </span>
                {formatBoxValue(unit, declared)} →
              </span>
            )}
            <CopyValue code={code} unit={unit} value={correct} className="font-medium" />
          </span>
        </li>
      ))}
    </ul>
  );
}

interface PendingProps {
  subjectId: string;
  step: PlannedReturn;
  number: number;
  isNext: boolean;
  boxes: Box[];
}

function Pending({ subjectId, step, number, isNext, boxes }: PendingProps) {
  const { kind, period, codes, changes, notOnline, complete } = step;
  const whole = boxes.flatMap((box) => (codes[box.code] ? { ...box, correct: codes[box.code] ?? 0 } : []));
  return (
    <li className="grid grid-cols-1 gap-1 p-3 sm:px-4">
      <div className="flex items-start gap-2">
        <span className={`${MARK} bg-accent text-primary`}>{number}</span>
        <h3 className="min-w-0 flex-1 leading-6 font-semibold">
          {stepTitle(step)} {notOnline && <Badge variant="warning">No por internet</Badge>}{' '}
          {!complete && <Badge variant="warning">Incompleto</Badge>}
        </h3>
        <Pesos value={knownCost(step)} className="leading-6 font-semibold" />
      </div>
      <div className="grid grid-cols-1 gap-1 sm:pl-8">
        <p className="text-muted-foreground">{stepNotes(step).join(' ')}</p>
        {kind === 'original' ? (
          <Link to={PATHS.draft(subjectId, period)} className="link w-fit py-0.5">
            {complete ? 'Ver' : 'Completar'} el borrador de {formatPeriod(period)}
          </Link>
        ) : (
          <Collapsible defaultOpen={isNext} summary="Códigos que cambian: declarado → correcto">
            <Codes label="Códigos que cambian" boxes={changes} />
          </Collapsible>
        )}
        <Collapsible defaultOpen={isNext && kind === 'original'} summary="El formulario completo">
          <Codes label="El formulario completo" boxes={whole} />
        </Collapsible>
      </div>
    </li>
  );
}

const Filed = ({ step }: { step: FiledStep }) => (
  <li className="flex items-start gap-2 p-3 sm:px-4">
    <span className={`${MARK} bg-success-soft text-success`}>
      <Icon icon={faCheck} />
    </span>
    <div>
      <h3 className="leading-6 font-semibold">{stepTitle(step)}</h3>
      <p className="text-muted-foreground">{filedStepNote(step)}</p>
    </div>
  </li>
);

export function PlanSteps({ subjectId, plan }: { subjectId: string; plan: CorrectionPlan }) {
  const { returns, filed, otherSteps, boxes } = plan;
  const steps = [...filed, ...returns].sort((a, b) => a.period.localeCompare(b.period));
  return (
    <Section
      flush
      action={knownTotal(plan) ? <Pesos value={knownTotal(plan)} className="font-semibold md:hidden" /> : undefined}
      title={countSteps(plan) || (plan.monthsCompared > 0 ? 'Nada pendiente' : 'Faltan datos')}
      description={returns.length > 0 ? PLAN_DISCLAIMER : nothingToCorrect(plan)}
    >
      <ol aria-label="Pasos" className="divide-y text-[13px] not-empty:border-t">
        {steps.map((step, index) =>
          'codes' in step ? (
            <Pending
              key={step.period}
              subjectId={subjectId}
              step={step}
              number={index + 1}
              isNext={step === returns[0]}
              boxes={boxes}
            />
          ) : (
            <Filed key={step.period} step={step} />
          ),
        )}
        {otherSteps.map(({ findingId, title, period, text }) => (
          <li key={findingId} className="p-3 sm:px-4">
            <h3 className="font-semibold">
              {title}
              {period && `, ${formatPeriod(period)}`}
            </h3>
            <p className="text-muted-foreground">{text}</p>
          </li>
        ))}
      </ol>
    </Section>
  );
}
