import { faFileArrowUp, faFolderOpen } from '@fortawesome/free-solid-svg-icons';
import { useEffect, useRef } from 'react';
import { Button } from '@/components/ui/button';
import { pickFolder } from '@/lib/client/intake/dropped-files';
import { addFiles } from '@/lib/client/intake/intake-store';
import { PasteGiros } from './paste-giros';

/** The pickers, and the invitation to drop: the window as a whole takes the drop itself. */
export function DropZone({ subjectId, prompt }: { subjectId: string | null; prompt: string }) {
  const input = useRef<HTMLInputElement>(null);

  // React has no handler for a file picker's `cancel`.
  useEffect(() => {
    const listening = new AbortController();
    input.current?.addEventListener('cancel', () => void addFiles(subjectId, []), listening);
    return () => listening.abort();
  }, [subjectId]);

  return (
    <div className="flex flex-wrap items-center justify-between gap-x-4 gap-y-2.5 rounded-md border border-dashed border-input bg-muted/50 p-3 sm:p-4">
      <div className="flex-1 basis-64">
        <p className="text-[13px] font-medium">{prompt}</p>
        <p className="caption">
          Compras, ventas, F29, Carpeta Tributaria, honorarios o remuneraciones: CSV (hasta 2 MB), Excel, PDF o ZIP.
        </p>
      </div>
      <div className="flex flex-wrap gap-2">
        <Button variant="outline" size="sm" icon={faFileArrowUp} onClick={() => input.current?.click()}>
          Elegir archivos
        </Button>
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
      <input
        ref={input}
        type="file"
        multiple
        hidden
        onChange={({ target }) => {
          void addFiles(subjectId, [...(target.files ?? [])]);
          target.value = '';
        }}
      />
    </div>
  );
}
