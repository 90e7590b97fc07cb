import { faCommentDots } from '@fortawesome/free-solid-svg-icons';
import { useState } from 'react';
import { ClientMessage } from '@/components/common/client-message';
import { Form } from '@/components/common/form';
import { Section } from '@/components/common/section';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Collapsible } from '@/components/ui/collapsible';
import { Dialog, DialogFooter } from '@/components/ui/dialog';
import { InputField, SelectField, TextareaField } from '@/components/ui/field';
import { isChangedMeanwhile } from '@/lib/client/api-error';
import { useOwnerLabels } from '@/lib/client/queries/subjects';
import { setNoteDraft, useNoteDrafts } from '@/lib/client/stores/note-drafts';
import { useSend } from '@/lib/client/use-action';
import { useResource } from '@/lib/client/use-resource';
import type { FollowUp, FollowUpChange } from '@/lib/contracts/follow-up';
import { FOLLOW_UP_LABELS } from '@/lib/domain/finding-labels';
import { formatPeriod } from '@/lib/domain/period';
import { formatInstant } from '@/lib/domain/santiago-time';
import { FollowUpBadge } from './follow-up-badge';

/** Those whose finding is no longer open: closed, or waiting for the data that would tell. */
export function PastFollowUps({ subjectId, followUps }: { subjectId: string; followUps: FollowUp[] }) {
  if (followUps.length === 0) return null;
  return (
    <Section title="Otros seguimientos">
      {followUps.map((followUp) => (
        <Collapsible
          key={`${followUp.key} ${followUp.closedAt}`}
          defaultOpen={!followUp.closedAt}
          summary={
            <>
              {followUp.title}
              {followUp.period && `, ${formatPeriod(followUp.period)}`} <FollowUpBadge followUp={followUp} />
            </>
          }
        >
          {followUp.closedAt ? (
            <FollowUpEntries entries={followUp.entries} />
          ) : (
            <>
              <p className="caption mb-2">Sigue abierto: a la última evaluación le faltaron datos para revisarlo.</p>
              <FollowUpPanel subjectId={subjectId} findingKey={followUp.key} followUp={followUp} />
            </>
          )}
        </Collapsible>
      ))}
    </Section>
  );
}

export function FollowUpEntries({ entries }: Pick<FollowUp, 'entries'>) {
  return (
    <ol className="grid grid-cols-1 gap-2 border-l-2 pl-2.5 text-[13px]">
      {entries.map(({ isNote, text, by, at }) => (
        <li key={`${at} ${isNote} ${text}`}>
          <p className={`whitespace-pre-line wrap-anywhere ${isNote ? '' : 'text-muted-foreground'}`}>{text}</p>
          <p className="caption">
            {by}, el {formatInstant(at)}
          </p>
        </li>
      ))}
    </ol>
  );
}

interface Followed {
  subjectId: string;
  findingKey: string;
  followUp: FollowUp | undefined;
}

/** Only the fields that were touched are sent, so a colleague's change to another one stands. */
function FollowUpDialog({ subjectId, findingKey, followUp, onClose }: Followed & { onClose(): void }) {
  const owners = useOwnerLabels();
  const change = useSend('changeFollowUp', { params: { id: subjectId } });
  const [set, setEdits] = useState<FollowUpChange['set']>({});
  const { state = 'new', ownerId, dueOn } = { ...followUp, ...set };
  const [opened] = useState({ state, ownerId: ownerId ?? null, dueOn: dueOn ?? null });
  const noteKey = `follow-up ${subjectId} ${findingKey}`;
  const note = useNoteDrafts((drafts) => drafts[noteKey] ?? '');
  function save() {
    const seen = isChangedMeanwhile(change.error) ? {} : opened;
    change.mutateAsync({ key: findingKey, set, seen, note }).then(
      () => {
        setNoteDraft(noteKey, undefined);
        onClose();
      },
      () => null,
    );
  }
  return (
    <Dialog
      title="Seguimiento"
      description="No cambia la exposición. Se cierra solo cuando el hallazgo se resuelve."
      onClose={onClose}
    >
      <Form className="gap-3" onSubmit={save}>
        <SelectField
          label="Estado"
          options={FOLLOW_UP_LABELS}
          value={state}
          onChange={(state) => setEdits({ ...set, state })}
        />
        <div className="grid grid-cols-2 gap-3">
          <SelectField
            label="Responsable"
            options={owners}
            value={ownerId ?? ''}
            onChange={(id) => setEdits({ ...set, ownerId: id || null })}
          />
          <InputField
            label="Fecha límite"
            type="date"
            max="9999-12-31"
            value={dueOn ?? ''}
            onChange={({ target }) => setEdits({ ...set, dueOn: target.value || null })}
          />
        </div>
        <TextareaField
          label="Agregar una nota"
          maxLength={2000}
          value={note}
          onChange={({ target }) => setNoteDraft(noteKey, target.value)}
        />
        <DialogFooter>
          <Button type="submit" busy={change.isPending}>
            Guardar
          </Button>
        </DialogFooter>
      </Form>
    </Dialog>
  );
}

function MessageDialog({ subjectId, findingKey, followUp, onClose }: Followed & { onClose(): void }) {
  const change = useSend('changeFollowUp', { params: { id: subjectId } });
  const untold = !followUp || followUp.state === 'new' || followUp.state === 'under-review';
  return (
    <Dialog wide title="Avisar al cliente" onClose={onClose}>
      <ClientMessage
        about={`${subjectId} ${findingKey}`}
        resource={useResource('getFindingMessage', { params: { id: subjectId }, query: { key: findingKey } })}
      />
      {untold && (
        <DialogFooter>
          <Button
            busy={change.isPending}
            onClick={() => change.mutate({ key: findingKey, set: { state: 'client-told' } }, { onSuccess: onClose })}
          >
            Marcar como avisado
          </Button>
        </DialogFooter>
      )}
    </Dialog>
  );
}

/** An open finding's follow-up. One whose finding the latest run could not check has no message. */
export function FollowUpPanel({ withMessage, ...followed }: Followed & { withMessage?: boolean }) {
  const { followUp } = followed;
  const owners = useOwnerLabels();
  const [dialog, setDialog] = useState<'edit' | 'message' | null>(null);
  const close = () => setDialog(null);
  return (
    <div className="grid grid-cols-1 gap-2.5 rounded-md border p-3">
      <p className="flex flex-wrap items-center gap-x-2 gap-y-1 text-[13px]">
        <strong className="font-semibold">Seguimiento</strong>
        {followUp ? <FollowUpBadge followUp={followUp} /> : <Badge>{FOLLOW_UP_LABELS.new}</Badge>}
        <span className="caption">{owners[followUp?.ownerId ?? '']}</span>
      </p>
      {followUp && <FollowUpEntries entries={followUp.entries} />}
      <div className="flex flex-wrap gap-1.5">
        <Button variant="outline" size="sm" onClick={() => setDialog('edit')}>
          Anotar avance
        </Button>
        {withMessage && (
          <Button variant="outline" size="sm" icon={faCommentDots} onClick={() => setDialog('message')}>
            Avisar al cliente
          </Button>
        )}
      </div>
      {dialog === 'edit' && <FollowUpDialog {...followed} onClose={close} />}
      {dialog === 'message' && <MessageDialog {...followed} onClose={close} />}
    </div>
  );
}
