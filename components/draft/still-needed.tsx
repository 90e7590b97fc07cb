import { useState } from 'react';
import { Form } from '@/components/common/form';
import { Section } from '@/components/common/section';
import { IndicatorsSwitch } from '@/components/settings/indicators-switch';
import { Alert } from '@/components/ui/alert';
import { Button } from '@/components/ui/button';
import { Collapsible } from '@/components/ui/collapsible';
import { NumberField } from '@/components/ui/field';
import { ApiError, failureMessage } from '@/lib/client/api-error';
import { type DraftAddress, useTypeCodes } from '@/lib/client/queries/drafts';
import { today } from '@/lib/client/server-clock';
import { readTypedNumber } from '@/lib/client/typed-number';
import { useSend } from '@/lib/client/use-action';
import { useResource } from '@/lib/client/use-resource';
import type { DraftLine } from '@/lib/contracts/draft';
import { formatDate } from '@/lib/domain/calendar-date';
import { formatPeriod, type Period } from '@/lib/domain/period';
import { formatPesos } from '@/lib/domain/pesos';
import { askedLines, boxesOf, type DraftView, describeMisses, linesOf } from '@/lib/views/draft-reading';
import { TypeBox } from './type-box';

/** Any member gives it, once for the firm. */
function AskUtm({ month }: { month: Period }) {
  const adding = useSend('addUtm', {
    params: { period: month },
    done: 'UTM guardada para toda la cartera.',
    describeFailure: null,
  });
  const [text, setText] = useState('');
  const table = useResource('listParameters', {}).data?.tables.find((each) => each.table === 'utm');
  const isDoubted = adding.error instanceof ApiError && adding.error.body.code === 'needs-confirmation';
  const hint = table?.next && (
    <>
      {table.nextKey === month && table.next.publishedBy > today()
        ? `Hacia el ${formatDate(table.next.publishedBy)} la publica`
        : 'La publica'}{' '}
      <a href={table.next.url} target="_blank" rel="noreferrer" className="link">
        {table.next.publisher}
      </a>
      . La de {formatPeriod(table.lastKey)} es {formatPesos(table.lastValue)}. Se escribe una vez, para toda la cartera.
    </>
  );
  return (
    <div className="grid grid-cols-1 gap-3 pt-2 sm:grid-cols-2 sm:gap-x-6">
      <Form onSubmit={() => adding.mutate({ value: readTypedNumber(text) ?? 0, replace: isDoubted })}>
        <NumberField
          label={`UTM de ${formatPeriod(month)}`}
          hint={hint}
          error={adding.error && failureMessage(adding.error)}
          inputMode="numeric"
          value={text}
          onChange={({ target }) => {
            setText(target.value);
            adding.reset();
          }}
        >
          <Button type="submit" size="sm" variant="secondary" busy={adding.isPending}>
            {isDoubted ? 'Guardarla igual' : 'Guardar la UTM'}
          </Button>
        </NumberField>
      </Form>
      <IndicatorsSwitch />
    </div>
  );
}

type Group = keyof ReturnType<typeof askedLines>;

interface StillNeededProps {
  address: DraftAddress;
  view: DraftView;
}

interface AskedProps extends StillNeededProps {
  group: Group;
  /** The group of each code that is being typed. */
  editing: Record<string, Group | undefined>;
  onEditing(code: string, group: Group | undefined): void;
}

function Asked({ address, view, group, editing, onEditing }: AskedProps) {
  const asked = askedLines(view.draft)[group];
  return (
    <div className="grid grid-cols-1 gap-3 empty:hidden sm:grid-cols-2 sm:gap-x-6">
      {linesOf(view.draft).flatMap((line) => {
        const unknown = boxesOf(line).filter(({ value }) => value === null);
        const wanted = asked.includes(line) ? (unknown.length > 0 ? unknown : [line]) : [];
        const shown = boxesOf(line).filter((box) => (editing[box.code] ?? (wanted.includes(box) && group)) === group);
        return shown.map((box) => (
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
            onEditing={(on) => onEditing(box.code, on ? group : undefined)}
          />
        ));
      })}
    </div>
  );
}

/** One click for several lines: each as computed, and 0 where nothing is. */
function ConfirmAll({ address, lines, label }: { address: DraftAddress; lines: DraftLine[]; label: string }) {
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
export function StillNeeded({ address, view }: StillNeededProps) {
  const { draft } = view;
  const [editing, setEditing] = useState<AskedProps['editing']>({});
  const onEditing = (code: string, group?: Group) => setEditing((others) => ({ ...others, [code]: group }));
  const asking = { address, view, editing, onEditing };
  const groups = Object.values(editing);
  if (draft.complete && !groups.some(Boolean)) return null;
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
      <Asked {...asking} group="likely" />
      {computed.length > 1 && (
        <ConfirmAll address={address} lines={computed} label={`Confirmar los ${computed.length} calculados`} />
      )}
      {(unlikely.length > 0 || groups.includes('unlikely')) && (
        <div className="grid grid-cols-1 gap-2">
          <Collapsible
            summary={`Otros códigos que suelen ser 0 (${unlikely.length}): ILA, anticipos y créditos especiales`}
          >
            <Asked {...asking} group="unlikely" />
          </Collapsible>
          {unlikely.length > 0 && <ConfirmAll address={address} lines={unlikely} label="No tiene ninguno de ellos" />}
        </div>
      )}
    </Section>
  );
}
