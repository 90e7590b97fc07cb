import { useState } from 'react';
import { ConfirmDialog } from '@/components/common/confirm-dialog';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { call, ignoreIfGone } from '@/lib/client/api';
import { useSend } from '@/lib/client/use-action';
import type { Notice } from '@/lib/contracts/notices';
import { type CalendarDate, daysBetween, formatDate } from '@/lib/domain/calendar-date';
import { describeDueDate, NOTICE_LABELS, NOTICE_TERMS, URGENT_NOTICE_DAYS } from '@/lib/domain/notices';
import { santiagoDate } from '@/lib/domain/santiago-time';
import { NoticeDialog } from './notice-dialog';

function State({ notice: { pending, dueOn, closed }, today }: { notice: Notice; today: CalendarDate }) {
  if (closed) return <Badge variant="secondary">{closed.by ? 'Atendida' : 'Antigua'}</Badge>;
  if (!pending) return null;
  if (!dueOn) return <Badge variant="warning">Por leer</Badge>;
  const urgent = daysBetween(today, dueOn) <= URGENT_NOTICE_DAYS;
  return <Badge variant={urgent ? 'destructive' : 'warning'}>El plazo {describeDueDate(dueOn, today)}</Badge>;
}

const factsOf = ({ detail, recordedBy, closed, pending, dueEdited, kind }: Notice) => [
  detail,
  recordedBy ? `La registró ${recordedBy}` : 'Informada por el SII',
  closed?.by && `La atendió ${closed.by} el ${formatDate(santiagoDate(closed.at))}`,
  closed && !closed.by && 'Ya era antigua cuando Sereno la vio: no sabemos si se respondió',
  pending && (dueEdited ? 'Plazo escrito a mano' : NOTICE_TERMS[kind]),
];

export function NoticeItem({ subjectId, notice, today }: { subjectId: string; notice: Notice; today: CalendarDate }) {
  const [dialog, setDialog] = useState<'edit' | 'delete' | null>(null);
  const params = { id: subjectId, noticeId: notice.id };
  const close = useSend('editNotice', { params });
  const name = `${NOTICE_LABELS[notice.kind]} del ${formatDate(notice.date)}`;
  return (
    <li className="flex flex-wrap items-start justify-between gap-x-4 gap-y-2">
      <div className="grid min-w-0 flex-1 basis-64 grid-cols-1 gap-0.5 wrap-anywhere">
        <p className="flex flex-wrap items-center gap-x-2 font-semibold">
          {name} <State notice={notice} today={today} />
        </p>
        {notice.title && <p>{notice.title}</p>}
        <p className="caption">{factsOf(notice).filter(Boolean).join(' · ')}</p>
      </div>
      <fieldset aria-label={name} className="flex flex-wrap gap-1">
        {(notice.pending || notice.closed) && (
          <Button
            variant="outline"
            size="sm"
            busy={close.isPending}
            onClick={() => close.mutate({ closed: notice.pending })}
          >
            {notice.pending ? 'Marcar atendida' : 'Reabrir'}
          </Button>
        )}
        <Button variant="ghost" size="sm" onClick={() => setDialog('edit')}>
          Editar
        </Button>
        {notice.recordedBy !== null && (
          <Button variant="ghost" size="sm" onClick={() => setDialog('delete')}>
            Eliminar
          </Button>
        )}
      </fieldset>
      {dialog === 'edit' && <NoticeDialog subjectId={subjectId} notice={notice} onClose={() => setDialog(null)} />}
      {dialog === 'delete' && (
        <ConfirmDialog
          title="¿Eliminar esta notificación?"
          description={`${name}. Si ya se respondió, márcala como atendida para conservarla.`}
          action="Eliminar"
          run={() => call('deleteNotice', { params }).catch(ignoreIfGone)}
          onClose={() => setDialog(null)}
        />
      )}
    </li>
  );
}
