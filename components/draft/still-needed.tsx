import { Section } from '@/components/common/section';
import { Alert } from '@/components/ui/alert';
import { Button } from '@/components/ui/button';
import { Collapsible } from '@/components/ui/collapsible';
import { failureMessage } from '@/lib/client/api-error';
import { type DraftAddress, useTypeCodes } from '@/lib/client/queries/drafts';
import type { DraftLine } from '@/lib/contracts/draft';
import { askedLines, boxesOf, type DraftView, describeMisses } from '@/lib/views/draft-reading';
import { AskUtm } from './ask-utm';
import { TypeBox } from './type-box';

interface AskedProps {
  address: DraftAddress;
  view: DraftView;
  lines: DraftLine[];
}

function Asked({ address, view, lines }: AskedProps) {
  return (
    <div className="grid grid-cols-1 gap-3 empty:hidden sm:grid-cols-2 sm:gap-x-6">
      {lines.flatMap((line) => {
        const unknown = boxesOf(line).filter(({ value }) => value === null);
        return (unknown.length > 0 ? unknown : [line]).map((box) => (
          <TypeBox
            key={box.code}
            address={address}
            box={box}
            hint={[line.how, ...describeMisses(line)].map((text) => (
              <span key={text} className="block">
                {text}
              </span>
            ))}
            offers={box === line ? line.offers : []}
            confirm={box.value !== null}
            beside={view.beside}
          />
        ));
      })}
    </div>
  );
}

/** One click for several lines: each as computed, and 0 where nothing is. */
function ConfirmAll({ address, lines, label }: Omit<AskedProps, 'view'> & { label: string }) {
  const typing = useTypeCodes(address);
  const each = (of: (line: DraftLine) => number | null) =>
    Object.fromEntries(lines.map((line) => [line.code, of(line)]));
  return (
    <div className="grid grid-cols-1 justify-items-start gap-2">
      <Button
        variant="outline"
        size="sm"
        busy={typing.isPending}
        onClick={() => typing.mutate({ set: each(({ value }) => value ?? 0), seen: each(() => null), confirms: true })}
      >
        {label}
      </Button>
      {typing.error && <Alert variant="destructive">{failureMessage(typing.error)}</Alert>}
    </div>
  );
}

/** The files to get, and the codes that only the analyst can give. */
export function StillNeeded({ address, view }: Omit<AskedProps, 'lines'>) {
  const { draft } = view;
  if (draft.complete) return null;
  const { likely, unlikely } = askedLines(draft);
  const computed = likely.filter(({ value, typed }) => value !== null && !typed);
  return (
    <Section title="Falta para completarlo">
      <ul className="grid grid-cols-1 gap-2 text-[13px] empty:hidden">
        {draft.missing.map(({ input, period, message }) => (
          <li key={message} className="border-l-2 border-level-medium pl-2.5">
            {message}
            {input === 'utm' && <AskUtm key={period} month={period} />}
          </li>
        ))}
      </ul>
      <Asked address={address} view={view} lines={likely} />
      {computed.length > 1 && (
        <ConfirmAll address={address} lines={computed} label={`Confirmar los ${computed.length} calculados`} />
      )}
      {unlikely.length > 0 && (
        <div className="grid grid-cols-1 gap-2">
          <Collapsible
            summary={`Otros códigos que suelen ser 0 (${unlikely.length}): ILA, anticipos y créditos especiales`}
          >
            <Asked address={address} view={view} lines={unlikely} />
          </Collapsible>
          <ConfirmAll address={address} lines={unlikely} label="No tiene ninguno de ellos" />
        </div>
      )}
    </Section>
  );
}
