import { Pesos } from '@/components/common/pesos';
import { Section } from '@/components/common/section';
import { Collapsible } from '@/components/ui/collapsible';
import type { DraftAddress } from '@/lib/client/queries/drafts';
import type { DraftRemark } from '@/lib/contracts/draft';
import { REMARK_KINDS, REMARK_LABELS } from '@/lib/domain/draft-labels';
import { formatInteger } from '@/lib/domain/pesos';
import { DraftEvidence } from './draft-evidence';

export function Remarks({ address, remarks }: { address: DraftAddress; remarks: DraftRemark[] }) {
  return REMARK_KINDS.map((kind) => {
    const own = remarks.filter((remark) => remark.kind === kind);
    return (
      own.length > 0 && (
        <Section key={kind} title={REMARK_LABELS[kind]}>
          {own.map(({ key, title, message, amount, evidenceCount }) => (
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
      )
    );
  });
}
