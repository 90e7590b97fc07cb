import { faListCheck } from '@fortawesome/free-solid-svg-icons';
import { useState } from 'react';
import { Stat } from '@/components/common/figures';
import { Pesos } from '@/components/common/pesos';
import { Alert } from '@/components/ui/alert';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { Collapsible } from '@/components/ui/collapsible';
import { type DraftAddress, useMarkIdle } from '@/lib/client/queries/drafts';
import type { Draft } from '@/lib/contracts/draft';
import { daysBetween, formatDate } from '@/lib/domain/calendar-date';
import { formatCount } from '@/lib/domain/pesos';
import { describeRecord, filedVerdict, knownToPay } from '@/lib/views/draft-reading';
import { CopyValue } from './copy-value';
import { Differences, ReviewDialog } from './review-dialog';

function timeLeft({ asOf, dueOn, filed }: Draft): string {
  if (filed) return 'Ya presentado';
  const days = daysBetween(asOf, dueOn);
  if (days === 0) return 'Hoy';
  return days > 0 ? `En ${formatCount(days, 'día')}` : `Hace ${formatCount(-days, 'día')}`;
}

function Filed({ draft }: { draft: Draft }) {
  if (!draft.filed) return null;
  const { matches, doubt, differences, earlier, laterDocuments } = draft.filed;
  const [verdict, ...more] = filedVerdict(draft);
  const isClear = matches && !doubt && !earlier?.registersChanged && laterDocuments === 0;
  return (
    <div className="grid w-full grid-cols-1 gap-1">
      <Alert variant={isClear ? 'success' : 'warning'}>
        <span className="font-medium">{verdict}</span> {more.join(' ')}
      </Alert>
      {differences.length > 0 && (
        <Collapsible summary={`Ver ${formatCount(differences.length, 'diferencia')}`}>
          <Differences differences={differences} statedAs="Presentado" />
        </Collapsible>
      )}
    </div>
  );
}

function Idle({
  address: { subjectId, period },
  draft: { idle, complete, filed },
}: {
  address: DraftAddress;
  draft: Draft;
}) {
  const marking = useMarkIdle(period);
  const mark = (on: boolean) => marking.mutate({ riskSubjectIds: [subjectId], idle: on });
  if (!idle.said)
    return (
      idle.possible &&
      !complete &&
      !(filed && filed.toPay > 0) && (
        <Button
          variant="outline"
          className="max-sm:w-full sm:ml-auto"
          busy={marking.isPending}
          onClick={() => mark(true)}
        >
          Sin movimiento
        </Button>
      )
    );
  return (
    <p className="order-1 w-full text-[13px]">
      {idle.said.by} lo marcó sin movimiento
      {idle.possible ? '' : ', pero después llegaron documentos: el borrador los usa'}.{' '}
      <button type="button" className="link" disabled={marking.isPending} onClick={() => mark(false)}>
        Quitar la marca
      </button>
    </p>
  );
}

export function DraftSummary({ address, draft }: { address: DraftAddress; draft: Draft }) {
  const [reviewing, setReviewing] = useState(false);
  const { complete, toPay, carriedForward, dueOn, asOf } = draft;
  const lacksBooks = knownToPay(draft) === null;
  return (
    <Card aria-label="Resultado" className="flex flex-wrap items-center justify-between gap-3 p-3 sm:p-4">
      <dl className="flex flex-wrap gap-x-8 gap-y-2">
        <Stat
          label={complete || lacksBooks ? 'Total a pagar' : 'Total a pagar, provisorio'}
          note={
            <Badge variant={complete ? 'success' : 'warning'}>
              {complete ? 'Borrador completo' : 'Borrador incompleto'}
            </Badge>
          }
        >
          {lacksBooks ? (
            <Pesos value={null} className="text-xl" />
          ) : (
            <CopyValue code="91" unit="pesos" value={toPay} className="-ml-1 text-xl" />
          )}
        </Stat>
        <Stat label={dueOn < asOf ? 'Venció' : 'Vence'} note={timeLeft(draft)}>
          <span className="leading-7">{formatDate(dueOn)}</span>
        </Stat>
        {carriedForward > 0 && !lacksBooks && (
          <Stat label="Remanente" note="Para el mes siguiente">
            <Pesos value={carriedForward} className="leading-7" />
          </Stat>
        )}
      </dl>
      <Idle address={address} draft={draft} />
      <Button
        icon={faListCheck}
        variant={draft.filed ? 'outline' : 'default'}
        className="max-sm:w-full"
        onClick={() => setReviewing(true)}
      >
        Revisar antes de presentar
      </Button>
      <p className="caption w-full">{describeRecord(draft.record)}.</p>
      <Filed draft={draft} />
      {reviewing && <ReviewDialog address={address} complete={complete} onClose={() => setReviewing(false)} />}
    </Card>
  );
}
