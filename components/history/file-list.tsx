import { faFileLines, faTrashCan } from '@fortawesome/free-solid-svg-icons';
import { useState } from 'react';
import { ConfirmDialog } from '@/components/common/confirm-dialog';
import { EmptyState } from '@/components/common/empty-state';
import { SubjectLink } from '@/components/common/subject-link';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { call, ignoreIfGone } from '@/lib/client/api';
import { forgetCachedReplies } from '@/lib/client/query-client';
import type { Query } from '@/lib/contracts/query';
import { formatCount } from '@/lib/domain/pesos';
import { describeContent, describeOrigin, FileDialog } from './file-dialog';

export function FileList({
  files,
  withSubject,
  filtered,
}: {
  files: Query[];
  withSubject?: boolean;
  filtered?: boolean;
}) {
  const [opened, setOpened] = useState<Query | null>(null);
  const [doomed, setDoomed] = useState<Query | null>(null);

  if (files.length === 0)
    return <EmptyState icon={faFileLines} title={filtered ? 'Ningún archivo coincide' : 'Aún no hay archivos'} />;
  return (
    <>
      <ul>
        {files.map((file) => (
          <li
            key={file.queryId}
            className="grid grid-cols-[1fr_auto] items-center gap-x-3 gap-y-1 border-t px-3 py-2.5 sm:px-4"
          >
            {withSubject && (
              <p className="col-span-2">
                <SubjectLink id={file.riskSubjectId} name={file.riskSubjectName} sample={file.sample} />
              </p>
            )}
            <div className="col-span-2 text-[13px]">
              <p>
                {describeContent(file)} {file.replaced && <Badge variant="outline">Reemplazado</Badge>}{' '}
                {file.problemCount > 0 && <Badge variant="warning">{formatCount(file.problemCount, 'problema')}</Badge>}
              </p>
              <p className="caption wrap-anywhere">{file.fileName}</p>
            </div>
            <p className="caption min-w-0">{describeOrigin(file)}</p>
            <div className="flex gap-1.5 *:h-7">
              <Button
                variant="ghost"
                size="icon-sm"
                icon={faTrashCan}
                aria-label="Eliminar archivo"
                onClick={() => setDoomed(file)}
              />
              <Button variant="outline" size="sm" onClick={() => setOpened(file)}>
                Detalle
              </Button>
            </div>
          </li>
        ))}
      </ul>
      {opened && <FileDialog file={opened} onClose={() => setOpened(null)} />}
      {doomed && (
        <ConfirmDialog
          title={`¿Eliminar «${doomed.fileName}»?`}
          description="Si reemplazó a otro archivo, ese vuelve a valer. El cliente se evalúa de nuevo sin él; las evaluaciones anteriores no cambian."
          action="Eliminar"
          run={() => call('deleteFile', { params: { id: doomed.queryId } }).catch(ignoreIfGone)}
          done="Archivo eliminado."
          onSuccess={forgetCachedReplies}
          onClose={() => setDoomed(null)}
        />
      )}
    </>
  );
}
