import { faXmark } from '@fortawesome/free-solid-svg-icons';
import { useState } from 'react';
import { Link } from 'react-router';
import { Alert } from '@/components/ui/alert';
import { Button } from '@/components/ui/button';
import { currentHost } from '@/lib/client/current-host';
import { PATHS } from '@/lib/client/paths';
import { STORAGE_KEYS, storage } from '@/lib/client/storage';

export function ExtensionOffer() {
  const [dismissed, setDismissed] = useState(() => storage.getItem(STORAGE_KEYS.extensionOffer) !== null);
  if (dismissed || currentHost().extension) return null;
  const dismiss = () => {
    storage.setItem(STORAGE_KEYS.extensionOffer, 'dismissed');
    setDismissed(true);
  };
  return (
    <Alert
      className="col-span-full"
      action={
        <Button
          variant="ghost"
          size="icon-sm"
          icon={faXmark}
          aria-label="No volver a mostrar"
          className="-my-1.5 -mr-1.5"
          onClick={dismiss}
        />
      }
    >
      Con la extensión, Sereno te acompaña mientras trabajas en sii.cl.{' '}
      <Link to={`${PATHS.settings}#extension`} className="link">
        Cómo instalarla
      </Link>
    </Alert>
  );
}
