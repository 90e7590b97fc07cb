import { faEnvelopeOpenText, faPlus } from '@fortawesome/free-solid-svg-icons';
import { useState } from 'react';
import { EmptyState } from '@/components/common/empty-state';
import { Loaded } from '@/components/common/loaded';
import { PagedList } from '@/components/common/paged-list';
import { Section } from '@/components/common/section';
import { Alert } from '@/components/ui/alert';
import { Button } from '@/components/ui/button';
import { call } from '@/lib/client/api';
import { useNotices } from '@/lib/client/queries/subjects';

import { useAction } from '@/lib/client/use-action';
import type { NoticeList } from '@/lib/contracts/notices';
import { formatInstant } from '@/lib/domain/santiago-time';
import { NoticeDialog } from './notice-dialog';
import { NoticeItem } from './notice-item';

function describeCheck(checked: NoticeList['checked']): string {
  if (!checked) return 'No hemos visto sus notificaciones en el SII. Sincroniza sus datos, o revísalas tú en Mi SII.';
  const when = formatInstant(checked.at);
  if (!checked.complete) return `El ${when} no pudimos leer todas sus notificaciones. Revísalas en Mi SII.`;
  return checked.by ? `${checked.by} las revisó en Mi SII el ${when}.` : `Leídas del SII el ${when}, sin abrirlas.`;
}

export function NoticesSection({ subjectId }: { subjectId: string }) {
  const [recording, setRecording] = useState(false);
  const confirm = useAction(() => call('confirmNoticesChecked', { params: { id: subjectId } }));
  return (
    <Section
      title="Notificaciones del SII"
      action={
        <Button variant="outline" size="sm" icon={faPlus} className="-my-1" onClick={() => setRecording(true)}>
          Registrar
        </Button>
      }
    >
      <Loaded resource={useNotices(subjectId)} what="las notificaciones">
        {({ notices, checked, today }) => (
          <>
            <Alert
              variant={checked?.complete ? undefined : 'warning'}
              button={{ label: 'Las revisé hoy', busy: confirm.isPending, onClick: () => confirm.mutate() }}
            >
              {describeCheck(checked)}
            </Alert>
            {notices.length === 0 ? (
              <EmptyState icon={faEnvelopeOpenText} title="Ninguna registrada">
                Registra una citación, una liquidación o un giro, y Sereno calcula el plazo para responder.
              </EmptyState>
            ) : (
              <PagedList key={notices.length} items={notices}>
                {(notice) => <NoticeItem key={notice.id} subjectId={subjectId} notice={notice} today={today} />}
              </PagedList>
            )}
          </>
        )}
      </Loaded>
      {recording && <NoticeDialog subjectId={subjectId} onClose={() => setRecording(false)} />}
    </Section>
  );
}
