import { useState } from 'react';
import { Form, Submit } from '@/components/common/form';
import { Dialog } from '@/components/ui/dialog';
import { InputField, SelectField } from '@/components/ui/field';
import { isChangedMeanwhile } from '@/lib/client/api-error';
import { today } from '@/lib/client/server-clock';
import { setNoteDraft, useNoteDrafts } from '@/lib/client/stores/note-drafts';
import { useSend } from '@/lib/client/use-action';
import type { Notice } from '@/lib/contracts/notices';
import { isCalendarDate } from '@/lib/domain/calendar-date';
import { ACT_KINDS, NOTICE_KINDS, NOTICE_LABELS, NOTICE_TERMS, type NoticeKind } from '@/lib/domain/notices';

interface NoticeDialogProps {
  subjectId: string;
  /** Absent for a new one. */
  notice?: Notice;
  onClose(): void;
}

export function NoticeDialog({ subjectId, notice, onClose }: NoticeDialogProps) {
  const save = useSend(notice ? 'editNotice' : 'recordNotice', {
    params: { id: subjectId, noticeId: notice?.id ?? '' },
    describeFailure: null,
    onSuccess() {
      setNoteDraft(titleKey, undefined);
      onClose();
    },
  });
  const [kind, setKind] = useState<NoticeKind>(notice?.kind ?? 'citacion');
  const [dateError, setDateError] = useState<string | null>(null);
  const [opened] = useState(
    notice && {
      kind: notice.kind,
      date: notice.date,
      title: notice.title,
      dueOn: notice.dueEdited ? notice.dueOn : null,
    },
  );
  const titleKey = `notice ${notice?.id ?? subjectId}`;
  const title = useNoteDrafts((drafts) => drafts[titleKey]) ?? opened?.title ?? '';
  const fromSii = notice?.recordedBy === null;
  const kinds = (fromSii ? NOTICE_KINDS : ACT_KINDS).map((each) => [each, NOTICE_LABELS[each]]);

  function submit(field: (name: string) => string) {
    const own = fromSii ? {} : { date: field('date'), title };
    const dated = fromSii || isCalendarDate(field('date'));
    setDateError(dated ? null : 'Indica la fecha en que se notificó.');
    if (!dated) return;
    const typed = Object.entries({ kind, dueOn: field('dueOn') || null, ...own });
    const edits = Object.fromEntries(typed.filter(([name, value]) => value !== opened?.[name as keyof typeof opened]));
    save.mutate({ ...edits, seen: isChangedMeanwhile(save.error) ? undefined : opened });
  }

  return (
    <Dialog
      title={notice ? 'Editar la notificación' : 'Registrar una notificación'}
      description={fromSii && notice.title}
      onClose={onClose}
    >
      <Form onSubmit={submit}>
        <SelectField<NoticeKind>
          label="Tipo"
          hint={NOTICE_TERMS[kind]}
          options={Object.fromEntries(kinds)}
          value={kind}
          onChange={setKind}
        />
        {!fromSii && (
          <>
            <InputField
              label="Fecha de notificación"
              error={dateError}
              name="date"
              type="date"
              max={today()}
              defaultValue={notice?.date ?? today()}
            />
            <InputField
              label="Número o materia"
              maxLength={300}
              value={title}
              onChange={({ target }) => setNoteDraft(titleKey, target.value)}
            />
          </>
        )}
        <InputField
          label="Plazo para responder"
          hint="En blanco, Sereno lo calcula. Escríbelo si hay una prórroga u otra fecha."
          name="dueOn"
          type="date"
          defaultValue={(notice?.dueEdited && notice.dueOn) || ''}
        />
        <Submit of={save}>Guardar</Submit>
      </Form>
    </Dialog>
  );
}
