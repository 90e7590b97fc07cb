import { lazy } from 'react';
import { OnDemand } from '@/components/common/on-demand';
import { useDialogs } from '@/lib/client/stores/dialogs';

const AddSubjectDialog = lazy(() => import('@/components/portfolio/add-subject-dialog'));
const ImportDialog = lazy(() => import('@/components/intake/import-dialog'));
const ScreeningDialog = lazy(() => import('@/components/screening/screening-dialog'));

export function OpenDialog() {
  return (
    <OnDemand value={useDialogs((state) => state.open)}>
      {(dialog) => {
        if (dialog.name === 'add-subject') return <AddSubjectDialog key={dialog.seen?.rut} seen={dialog.seen} />;
        return dialog.name === 'import' ? <ImportDialog /> : <ScreeningDialog listed={dialog.listed} />;
      }}
    </OnDemand>
  );
}
