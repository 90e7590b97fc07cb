import { useEffect, useEffectEvent, useState } from 'react';
import { droppedFiles } from '@/lib/client/intake/dropped-files';
import { toast } from '@/lib/client/stores/toasts';

/**
 * Makes the whole window a target for files and folders. True while some are held over it.
 * An `exclusive` target keeps them from every other.
 */
export function useFileDrop(onDrop: (files: File[]) => void, { exclusive = false } = {}): boolean {
  const [hovering, setHovering] = useState(false);
  const deliver = useEffectEvent(onDrop);

  useEffect(() => {
    const listening = new AbortController();
    const on = (type: 'dragover' | 'dragleave' | 'drop', handle: (event: DragEvent, files: DataTransfer) => void) =>
      window.addEventListener(
        type,
        (event) => {
          if (!event.dataTransfer?.types.includes('Files')) return;
          event.preventDefault();
          if (exclusive) event.stopImmediatePropagation();
          handle(event, event.dataTransfer);
        },
        { signal: listening.signal, capture: exclusive },
      );
    on('dragover', () => setHovering(true));
    on('dragleave', ({ relatedTarget }) => setHovering(relatedTarget !== null));
    on('drop', (_, transfer) => {
      setHovering(false);
      droppedFiles(transfer).then(deliver, () => toast.error('No pudimos leer la carpeta. Prueba con un ZIP.'));
    });
    return () => listening.abort();
  }, [exclusive]);

  return hovering;
}
