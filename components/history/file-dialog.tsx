import { ExpositionAreas } from '@/components/assessment/exposition-areas';
import { SampleBadge } from '@/components/common/badges';
import { Loaded } from '@/components/common/loaded';
import { ProblemList } from '@/components/common/problem-list';
import { Alert } from '@/components/ui/alert';
import { Dialog } from '@/components/ui/dialog';
import { useResource } from '@/lib/client/use-resource';
import type { Query } from '@/lib/contracts/query';
import { FILE_KINDS, fileLabel, formatContents } from '@/lib/domain/books';
import { formatPeriodRuns, formatPeriodShort } from '@/lib/domain/period';
import { formatInstant } from '@/lib/domain/santiago-time';

const CHANNELS: Record<Query['channel'], string> = {
  file: '',
  sii: 'Desde el SII',
  browser: 'Desde su sesión en el SII',
};

export const describeContent = ({ kind, ownBook, periods, documents }: Query): string =>
  [
    // A newer server may hold kinds that this extension has not heard of.
    kind in FILE_KINDS && fileLabel(kind, ownBook),
    formatPeriodRuns(periods, formatPeriodShort),
    documents > 0 && kind in FILE_KINDS && formatContents(kind, documents),
  ]
    .filter(Boolean)
    .join(' · ');

export const describeOrigin = ({ createdAt, createdBy, channel }: Query): string =>
  [formatInstant(createdAt), createdBy, CHANNELS[channel]].filter(Boolean).join(' · ');

export function FileDialog({ file, onClose }: { file: Query; onClose(): void }) {
  return (
    <Dialog
      wide
      title={file.fileName}
      description={
        <>
          {file.riskSubjectName} <SampleBadge sample={file.sample} />
          <span className="block">{describeContent(file)}</span>
          {describeOrigin(file)}
        </>
      }
      onClose={onClose}
    >
      {file.problemCount > 0 && (
        <Alert variant="warning">
          <ProblemList problems={file.problems} total={file.problemCount} most={100} />
        </Alert>
      )}
      <div>
        <h3 className="font-semibold">Áreas de exposición</h3>
        <p className="caption">
          Las revisiones de los meses de este archivo, con todo lo que hoy hay de su contribuyente.
        </p>
      </div>
      <Loaded
        resource={useResource('getFileDetails', { query: { queryId: file.queryId, abridged: true } })}
        what="las áreas de exposición"
      >
        {({ expositionAreas }) => <ExpositionAreas areas={expositionAreas} />}
      </Loaded>
    </Dialog>
  );
}
