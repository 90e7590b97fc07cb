import { useState } from 'react';
import { Section } from '@/components/common/section';
import { FetchProposal } from '@/components/proposal/fetch-proposal';
import { cn } from '@/components/ui/class-names';
import { Checkbox } from '@/components/ui/input';
import type { DraftAddress } from '@/lib/client/queries/drafts';
import type { Draft } from '@/lib/contracts/draft';
import type { RiskSubject } from '@/lib/contracts/risk-subject';
import { formsBeside, sectionsInUse } from '@/lib/views/draft-reading';
import { BESIDE_COLUMN, LineRow } from './line-row';

export function DraftForm({ address, draft, subject }: { address: DraftAddress; draft: Draft; subject: RiskSubject }) {
  const [whole, setWhole] = useState(false);
  const sections = whole ? draft.sections : sectionsInUse(draft);
  const beside = formsBeside(draft);
  return (
    <Section
      flush
      title="Formulario 29"
      description="Haz clic en una cifra para copiarla, o en una línea para ver de dónde sale."
      action={
        <label className="flex items-center gap-2 text-[13px]" htmlFor="whole-form">
          <Checkbox id="whole-form" checked={whole} onChange={() => setWhole(!whole)} /> Todas las líneas
        </label>
      }
    >
      {sections.map(({ title, lines }) => (
        <div key={title} className="text-[13px]">
          <div className="flex gap-x-2 border-t bg-accent px-3 py-1.5 text-xs font-semibold text-primary sm:px-4">
            <h3 className="flex-1">{title}</h3>
            <span aria-hidden className="w-32 pr-5.5 text-right max-sm:hidden">
              Borrador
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
      <div className="border-t p-3 sm:p-4">
        <FetchProposal subject={subject} period={draft.period} />
      </div>
    </Section>
  );
}
