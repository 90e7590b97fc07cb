import { faChevronRight } from '@fortawesome/free-solid-svg-icons';
import { useState } from 'react';
import { EvidenceItems } from '@/components/assessment/evidence-list';
import { Loaded } from '@/components/common/loaded';
import { Badge } from '@/components/ui/badge';
import { cn } from '@/components/ui/class-names';
import { Icon } from '@/components/ui/icon';
import { Pagination } from '@/components/ui/pagination';
import { type DraftAddress, useDraftEvidence } from '@/lib/client/queries/drafts';
import { EVIDENCE_PAGE_SIZE } from '@/lib/client/queries/pipelines';
import type { DraftBox, DraftLine } from '@/lib/contracts/draft';
import { formatBoxValue } from '@/lib/domain/draft-labels';
import { boxesOf, describeMisses, type FormBeside, statedBeside } from '@/lib/views/draft-reading';
import { CopyValue } from './copy-value';
import { TypeBox } from './type-box';

interface LineRowProps {
  address: DraftAddress;
  line: DraftLine;
  beside: FormBeside[];
}

export const BESIDE_COLUMN = 'sm:w-24 sm:shrink-0 sm:text-right';

const Code = ({ code }: { code: string }) => (
  <span className="figure w-9 shrink-0 rounded-sm bg-muted text-center text-xs leading-5 font-medium text-muted-foreground">
    {code}
  </span>
);

const Value = ({ box: { code, unit, value } }: { box: DraftBox }) =>
  value === null ? (
    <Badge variant="warning" className="my-1">
      Falta
    </Badge>
  ) : (
    <CopyValue code={code} unit={unit} value={value} />
  );

function Marks({ line }: { line: DraftLine }) {
  const { typed, computed, unit } = line;
  const overridden = typed && computed !== null && computed !== typed.value;
  return (
    <>
      {typed && (
        <Badge>
          {overridden
            ? `Escrito; calculado ${formatBoxValue(unit, computed)}`
            : typed.confirms
              ? 'Confirmado'
              : 'Escrito'}
        </Badge>
      )}
      {line.asked && line.value !== null && <Badge variant="warning">Por confirmar</Badge>}
      {line.partial && line.value !== null && <Badge variant="outline">Incompleto</Badge>}
    </>
  );
}

/** The documents of a line, by its code, or of a remark, by its key. */
export function DraftEvidence({ address, of }: { address: DraftAddress; of: string }) {
  const [page, setPage] = useState(1);
  const evidence = useDraftEvidence(address, of, page);
  return (
    <div className="rounded-md border bg-card text-[13px]">
      <Loaded resource={evidence} what="los documentos" inset>
        {({ data }) => <EvidenceItems items={data} />}
      </Loaded>
      <Pagination page={page} pageSize={EVIDENCE_PAGE_SIZE} total={evidence.data?.total} onPageChange={setPage} />
    </div>
  );
}

export function LineRow({ address, line, beside }: LineRowProps) {
  const [open, setOpen] = useState(false);
  const { code, count } = line;
  return (
    <li className={cn('px-3 py-1 sm:px-4', line.total && 'bg-muted/50')}>
      <div className="flex flex-wrap items-start gap-x-2 sm:flex-nowrap">
        <button
          type="button"
          aria-expanded={open}
          className={cn(
            'flex min-w-0 flex-1 items-start gap-1.5 rounded-sm py-1 text-left',
            line.total && 'font-semibold',
          )}
          onClick={() => setOpen(!open)}
        >
          <Icon icon={faChevronRight} className={cn('mt-[5px] size-2.5 text-muted-foreground', open && 'rotate-90')} />
          <Code code={code} />{' '}
          <span className="min-w-0 leading-5">
            {line.label} {line.subtracts && <span className="caption">(resta)</span>} <Marks line={line} />
          </span>
        </button>
        <span className={cn('text-right sm:order-2 sm:w-32 sm:shrink-0', line.total ? 'font-semibold' : 'font-medium')}>
          <Value box={line} />
        </span>
        <div className="flex w-full flex-wrap items-center gap-x-3 pl-14.5 text-xs empty:hidden sm:contents sm:text-[13px]">
          {count && (
            <span className="flex items-center gap-1 sm:order-1 sm:shrink-0">
              <span className="caption figure">Cantidad ({count.code})</span> <Value box={count} />
            </span>
          )}
          {beside.map((form) => {
            const stated = statedBeside(form, line);
            return (
              <span
                key={form.title}
                className={cn(
                  'figure sm:order-3 sm:leading-7',
                  BESIDE_COLUMN,
                  !stated && 'max-sm:hidden',
                  stated?.differs ? 'font-medium text-warning' : 'text-muted-foreground',
                )}
              >
                {stated && (
                  <>
                    <span className="sm:sr-only">{form.title}: </span>
                    {stated.differs && '≠ '}
                    {stated.text}
                  </>
                )}
              </span>
            );
          })}
        </div>
      </div>
      {open && (
        <div className="grid grid-cols-1 gap-2.5 pt-1 pb-2 sm:pl-14.5">
          <p>{[line.how, ...describeMisses(line)].join(' ')}</p>
          {line.evidenceCount > 0 && <DraftEvidence address={address} of={code} />}
          {!line.total &&
            boxesOf(line)
              .toReversed()
              .map((box) => (
                <TypeBox
                  key={box.code}
                  address={address}
                  box={box}
                  beside={beside}
                  hint="Lo que escribas reemplaza a lo calculado."
                />
              ))}
        </div>
      )}
    </li>
  );
}
