import { Section } from '@/components/common/section';
import { Alert } from '@/components/ui/alert';
import { Button } from '@/components/ui/button';
import { Collapsible } from '@/components/ui/collapsible';
import { failureMessage } from '@/lib/client/api-error';
import { type DraftAddress, useTypeCodes } from '@/lib/client/queries/drafts';
import type { DraftLine } from '@/lib/contracts/draft';
import { askedLines, boxesOf, type DraftView } from '@/lib/views/draft-reading';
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
            hint={line.how}
            confirm={box.value !== null}
            beside={view.beside}
          />
        ));
      })}
    </div>
  );
}

function UnlikelyBalances(props: AskedProps) {
  const { address, lines } = props;
  const typing = useTypeCodes(address);
  return (
    <div className="grid grid-cols-1 justify-items-start gap-2">
      <Collapsible
        className="w-full"
        summary={`Otros remanentes del mes anterior (${lines.length}): ILA, anticipos y créditos especiales`}
      >
        <Asked {...props} />
      </Collapsible>
      <Button
        variant="outline"
        size="sm"
        busy={typing.isPending}
        onClick={() => typing.mutate(Object.fromEntries(lines.map(({ code }) => [code, 0])))}
      >
        No tiene ninguno de ellos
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
  return (
    <Section title="Falta para completarlo">
      <ul className="grid grid-cols-1 gap-2 text-[13px] empty:hidden">
        {draft.missing.map(({ message }) => (
          <li key={message} className="border-l-2 border-level-medium pl-2.5">
            {message}
          </li>
        ))}
      </ul>
      <Asked address={address} view={view} lines={likely} />
      {unlikely.length > 0 && <UnlikelyBalances address={address} view={view} lines={unlikely} />}
    </Section>
  );
}
