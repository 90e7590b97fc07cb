import { faFileArrowUp } from '@fortawesome/free-solid-svg-icons';
import { useMatch } from 'react-router';
import { useFileDrop } from '@/components/common/use-file-drop';
import { Icon } from '@/components/ui/icon';
import { PATHS } from '@/lib/client/paths';
import { openDialog, useDialogs } from '@/lib/client/stores/dialogs';

/** Files dropped on a quick view are that taxpayer's; anywhere else, they are the portfolio's. */
export function WindowDrop() {
  const shownSubjectId = useMatch({ path: PATHS.quickView(':id'), end: false })?.params.id;
  const importing = useDialogs((state) => state.open?.name === 'import');
  const subjectId = (!importing && shownSubjectId) || null;
  const hovering = useFileDrop(async (files) => {
    if (!subjectId) openDialog({ name: 'import' });
    const { addFiles } = await import('@/lib/client/intake/intake-store');
    await addFiles(subjectId, files);
  });
  if (!hovering) return null;
  return (
    <div className="pointer-events-none fixed inset-2 z-50 grid content-center justify-items-center gap-3 rounded-xl border-2 border-dashed border-primary bg-accent/95 p-6 text-center text-base font-medium text-primary">
      <Icon icon={faFileArrowUp} className="size-8" />
      {subjectId ? 'Suelta los archivos de este contribuyente' : 'Suelta los archivos: cada uno irá a su contribuyente'}
    </div>
  );
}
