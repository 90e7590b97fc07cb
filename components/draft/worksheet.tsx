import { type ReactNode, useState } from 'react';
import { Pesos } from '@/components/common/pesos';
import { Section } from '@/components/common/section';
import { DataCard } from '@/components/quick-view/data-card';
import { cn } from '@/components/ui/class-names';
import { Collapsible } from '@/components/ui/collapsible';
import { Checkbox } from '@/components/ui/input';
import type { DraftAddress } from '@/lib/client/queries/drafts';
import type { RiskSubject } from '@/lib/contracts/risk-subject';
import { formatInteger } from '@/lib/domain/pesos';
import { type DraftView, remarksByKind, sectionsInUse } from '@/lib/views/draft-reading';
import { BESIDE_COLUMN, DraftEvidence, LineRow } from './line-row';
import { StillNeeded } from './still-needed';

interface WorksheetProps {
  subject: RiskSubject;
  address: DraftAddress;
  view: DraftView;
  /** Stands under the form's last line. */
  footer?: ReactNode;
}

function Lines({ address, view, footer }: WorksheetProps) {
  const [whole, setWhole] = useState(false);
  const { draft, beside } = view;
  return (
    <Section
      flush
      title={`Formulario ${view.form}`}
      description="Haz clic en una cifra para copiarla, o en una línea para ver de dónde sale."
      action={
        <label className="flex items-center gap-2 text-[13px]" htmlFor="whole-form">
          <Checkbox id="whole-form" checked={whole} onChange={() => setWhole(!whole)} /> Todas las líneas
        </label>
      }
    >
      {(whole ? draft.sections : sectionsInUse(view)).map(({ title, lines }) => (
        <div key={title} className="text-[13px]">
          <div className="flex gap-x-2 border-t bg-accent px-3 py-1.5 text-xs font-semibold text-primary sm:px-4">
            <h3 className="flex-1">{title}</h3>
            <span aria-hidden className="w-32 pr-5.5 text-right max-sm:hidden">
              {view.column}
            </span>
            {beside.map((form) => (
              <span key={form.title} aria-hidden className={cn(BESIDE_COLUMN, 'max-sm:hidden')}>
                {form.title}
              </span>
            ))}
          </div>
          <ul className="divide-y">
            {lines.map((line) => (
              <LineRow key={line.code} address={address} line={line} beside={beside} />
            ))}
          </ul>
        </div>
      ))}
      {footer && <div className="border-t p-3 sm:p-4">{footer}</div>}
    </Section>
  );
}

const Remarks = ({ address, view }: WorksheetProps) =>
  remarksByKind(view.draft).map(({ title, remarks }) => (
    <Section key={title} title={title}>
      {remarks.map(({ key, title, message, amount, evidenceCount }) => (
        <div key={key} className="text-[13px]">
          <h3 className="flex justify-between gap-3 font-medium">
            {title} {amount !== null && <Pesos value={amount} />}
          </h3>
          <p className="mt-0.5 text-muted-foreground">{message}</p>
          {evidenceCount > 0 && (
            <Collapsible summary={`Ver el respaldo (${formatInteger(evidenceCount)})`}>
              <DraftEvidence address={address} of={key} />
            </Collapsible>
          )}
        </div>
      ))}
    </Section>
  ));

/** The draft of any form, under its result: what it still needs, its lines and its remarks. */
export function Worksheet(props: WorksheetProps) {
  const { subject, address, view } = props;
  // Anything else is as quickly typed as uploaded.
  const needsFiles = view.draft.missing.some(({ input }) => input !== 'other' && input !== 'utm');
  return (
    <>
      <StillNeeded address={address} view={view} />
      {needsFiles && <DataCard subject={subject} />}
      <div className="flex items-start gap-3 max-md:flex-col max-md:items-stretch sm:gap-4">
        <div className="min-w-0 flex-1">
          <Lines {...props} />
        </div>
        <div className="grid grid-cols-1 gap-3 empty:hidden max-md:-order-1 sm:gap-4 md:w-80">
          <Remarks {...props} />
        </div>
      </div>
      {!needsFiles && <DataCard subject={subject} />}
      <p className="caption">{view.disclaimer}</p>
    </>
  );
}
