import { faFileArrowUp, faFolderOpen } from '@fortawesome/free-solid-svg-icons';
import { Button } from '@/components/ui/button';
import { FileButton } from '@/components/ui/file-button';
import { pickFolder } from '@/lib/client/intake/dropped-files';
import { addFiles } from '@/lib/client/intake/intake-store';
import { PasteGiros } from './paste-giros';

/** The pickers, and the invitation to drop: the window as a whole takes the drop itself. */
export function DropZone({ subjectId, prompt }: { subjectId: string | null; prompt: string }) {
  return (
    <div className="flex flex-wrap items-center justify-between gap-x-4 gap-y-2.5 rounded-md border border-dashed border-input bg-muted/50 p-3 sm:p-4">
      <div className="flex-1 basis-64">
        <p className="text-[13px] font-medium">{prompt}</p>
        <p className="caption">
          Compras, ventas, F29, Carpeta Tributaria, honorarios o remuneraciones: CSV (hasta 2 MB), Excel, PDF o ZIP.
        </p>
      </div>
      <div className="flex flex-wrap gap-2">
        <FileButton
          size="sm"
          icon={faFileArrowUp}
          input={{ multiple: true }}
          onPick={(files) => addFiles(subjectId, files)}
        >
          Elegir archivos
        </FileButton>
        <Button
          variant="outline"
          size="sm"
          icon={faFolderOpen}
          onClick={async () => addFiles(subjectId, await pickFolder())}
        >
          Carpeta
        </Button>
        {subjectId && <PasteGiros subjectId={subjectId} />}
      </div>
    </div>
  );
}
