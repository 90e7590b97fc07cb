import type { ComponentProps, ReactNode } from 'react';
import { Blocks } from '@/components/common/blocks';
import { Pesos } from '@/components/common/pesos';
import { Alert } from '@/components/ui/alert';
import { Badge, type BadgeVariant } from '@/components/ui/badge';
import { Collapsible } from '@/components/ui/collapsible';
import type { Explanation, Finding } from '@/lib/contracts/finding';
import { CLASS_LABELS, CLASS_MEANINGS, type FindingClass } from '@/lib/domain/finding-labels';
import { isOpen } from '@/lib/domain/open-finding';
import { formatPeriodShort } from '@/lib/domain/period';
import { formatInteger } from '@/lib/domain/pesos';
import { formatInstant } from '@/lib/domain/santiago-time';
import { list } from '@/lib/views/model';
import { EvidenceList } from './evidence-list';

/** `children` go above the note. */
export function ExplanationNote({
  explanation,
  children,
  ...alert
}: ComponentProps<typeof Alert> & { explanation: Explanation }) {
  return (
    <Alert variant="success" {...alert}>
      {children}
      <p className="whitespace-pre-line wrap-anywhere">{explanation.note}</p>
      <p className="caption">
        Explicado por {explanation.by} el {formatInstant(explanation.at)}
      </p>
    </Alert>
  );
}

const CLASS_VARIANTS: Record<FindingClass, BadgeVariant> = {
  determined: 'destructive',
  contingent: 'warning',
  signal: 'secondary',
};

export const findingAnchor = (findingId: string): string => `hallazgo-${findingId}`;

function Heading({ finding, badge }: Pick<FindingItemProps, 'finding' | 'badge'>) {
  const hasAmount = finding.class !== 'signal' || finding.amount !== 0;
  const counts = isOpen(finding) && finding.class !== 'signal';
  return (
    <span className="grid grid-cols-[1fr_auto] items-baseline gap-x-3 gap-y-1">
      <span className="text-sm max-sm:col-span-2">{finding.title}</span>
      <span className="caption row-start-2 flex flex-wrap items-center gap-1.5 font-normal">
        <Badge variant={isOpen(finding) ? CLASS_VARIANTS[finding.class] : 'secondary'}>
          {CLASS_LABELS[finding.class]}
        </Badge>
        {finding.period ? formatPeriodShort(finding.period) : 'Varios meses'}
        {finding.explained && <Badge variant="success">Explicado</Badge>}
        {finding.prescribed && <Badge variant="outline">Prescrito</Badge>}
        {badge?.(finding)}
      </span>
      {hasAmount && (
        <Pesos
          value={finding.quantified ? finding.amount : null}
          unknown="Sin cuantificar"
          className={counts ? 'text-sm font-semibold' : 'font-normal text-muted-foreground'}
        />
      )}
    </span>
  );
}

export interface FindingItemProps {
  finding: Finding;
  /** The run that has the rest of the evidence. A file's areas belong to none. */
  pipelineId?: string;
  defaultOpen: boolean;
  /** What the analyst can do about a finding. */
  actions?(finding: Finding): ReactNode;
  /** Shown even while the finding is folded. */
  badge?(finding: Finding): ReactNode;
}

export function FindingItem({ finding, pipelineId, defaultOpen, actions, badge }: FindingItemProps) {
  return (
    <div id={findingAnchor(finding.id)} className="border-t">
      <Collapsible
        summary={<Heading finding={finding} badge={badge} />}
        defaultOpen={defaultOpen}
        remembered={actions && finding.id}
        summaryClassName="px-3 py-2.5 -outline-offset-2 hover:bg-muted/50 sm:px-4"
      >
        <div className="grid grid-cols-1 gap-3 px-3 pb-4 text-[13px] leading-relaxed sm:pr-4 sm:pl-8.5">
          <p>{finding.message}</p>
          <p className="rounded-md bg-accent px-3 py-2">
            <strong className="font-semibold text-primary">Qué hacer.</strong> {finding.nextStep}
          </p>
          {finding.innocentCauses.length > 0 && (
            <div>
              <h4 className="caption font-medium">Descarta primero</h4>
              <Blocks blocks={[list('', finding.innocentCauses)]} />
            </div>
          )}
          <p className="caption">
            {CLASS_MEANINGS[finding.class]} Base: {finding.basis}
          </p>
          {finding.evidenceCount > 0 && (
            <Collapsible summary={`Evidencia (${formatInteger(finding.evidenceCount)})`} className="-my-1">
              <EvidenceList finding={finding} pipelineId={pipelineId} />
            </Collapsible>
          )}
          {actions ? actions(finding) : finding.explained && <ExplanationNote explanation={finding.explained} />}
        </div>
      </Collapsible>
    </div>
  );
}
