import { faListCheck, faTable } from '@fortawesome/free-solid-svg-icons';
import { useEffect, useState } from 'react';
import { Link } from 'react-router';
import { ReviewOutcome } from '@/components/draft/review-dialog';
import { IntakeReport } from '@/components/intake/intake-report';
import { Alert } from '@/components/ui/alert';
import { Button } from '@/components/ui/button';
import { Dialog, DialogFooter } from '@/components/ui/dialog';
import { SelectField } from '@/components/ui/field';
import { Skeleton } from '@/components/ui/skeleton';
import { failureMessage, hostMessage } from '@/lib/client/api-error';
import type { ExtensionHost, SiiPage } from '@/lib/client/host';
import { addFiles, clearSettled } from '@/lib/client/intake/intake-store';
import { PATHS } from '@/lib/client/paths';
import { useDraft, useReviewDraft } from '@/lib/client/queries/drafts';
import type { SubjectName } from '@/lib/client/queries/subjects';
import { lastMonth } from '@/lib/client/server-clock';
import { toast } from '@/lib/client/stores/toasts';
import type { PageOffer } from '@/lib/contracts/shell';
import { addMonths, formatPeriod, type Period, periodRange } from '@/lib/domain/period';
import { formatRut } from '@/lib/domain/rut';
import { periodOnScreen, type ScreenRows } from '@/lib/domain/screen-rows';

/** The SII's pages fill themselves in with no change of address. */
const GLANCE_MS = 2000;
const TABLE_NAMES = { giros: 'Giros de sii.cl', fees: 'Honorarios de sii.cl' };

function useOffer({ page }: ExtensionHost, tabId: number): PageOffer | undefined {
  const [offer, setOffer] = useState<PageOffer>();
  useEffect(() => {
    let next: ReturnType<typeof setTimeout> | null | undefined;
    async function glance() {
      const seen = await page.glance(tabId);
      if (next === null) return;
      setOffer(seen);
      next = setTimeout(glance, GLANCE_MS);
    }
    void glance();
    return () => {
      clearTimeout(next ?? undefined);
      next = null;
    };
  }, [page, tabId]);
  return offer;
}

function Review({ subjectId, period, screen }: { subjectId: string; period: Period; screen: ScreenRows }) {
  const { mutate, data, error } = useReviewDraft({ subjectId, period });
  const draft = useDraft({ subjectId, period });
  useEffect(() => mutate(screen), [mutate, screen]);
  if (error) return <Alert variant="warning">{failureMessage(error)}</Alert>;
  if (!data || draft.isPending) return <Skeleton rows={2} />;
  return <ReviewOutcome review={data} complete={draft.data?.complete ?? false} />;
}

interface ReviewProps {
  client: SubjectName;
  screen: ScreenRows;
  onReadAgain(): void;
  onClose(): void;
}

function ReviewOnScreen({ client, screen, onReadAgain, onClose }: ReviewProps) {
  const shown = periodOnScreen(screen);
  const [chosen, setChosen] = useState(lastMonth());
  const period = shown ?? chosen;
  return (
    <Dialog
      wide
      title="El F29 en pantalla"
      description={`${client.name}, ${formatPeriod(period)}, frente a su borrador. No se guarda, ni cuenta como presentado.`}
      onClose={onClose}
    >
      {!shown && (
        <SelectField
          label="Período"
          hint="No lo encontramos en la página: confirma que es este."
          value={chosen}
          onChange={setChosen}
          options={Object.fromEntries(
            periodRange(addMonths(lastMonth(), -35), lastMonth())
              .reverse()
              .map((each) => [each, formatPeriod(each)]),
          )}
        />
      )}
      <Review key={period} subjectId={client.id} period={period} screen={screen} />
      <DialogFooter className="items-center">
        <Link to={PATHS.draft(client.id, period)} className="link mr-auto text-[13px]" onClick={onClose}>
          Ver el borrador
        </Link>
        <Button variant="outline" onClick={onReadAgain}>
          Leer de nuevo
        </Button>
      </DialogFooter>
    </Dialog>
  );
}

/** What can be done with the page, for its client. Nothing of the page is read out before a click. */
export function PageActions({
  extension,
  page,
  client,
}: {
  extension: ExtensionHost;
  page: SiiPage;
  client: SubjectName;
}) {
  const offer = useOffer(extension, page.tabId);
  const [screen, setScreen] = useState<ScreenRows | null>(null);
  const [isSaving, setSaving] = useState(false);
  const warn = (error: unknown) => toast.warning(hostMessage(error));
  const review = () => extension.page.readForm(page.tabId, client.rut).then(setScreen, warn);
  const save = () =>
    extension.page.readTable(page.tabId, client.rut).then(({ kind, text }) => {
      clearSettled(client.id);
      void addFiles(client.id, [new File([text], TABLE_NAMES[kind])]);
      setSaving(true);
    }, warn);

  const offersF29 = offer?.f29 || (page.isF29Form && !offer?.table);
  return (
    <>
      {(offersF29 || offer?.table) && (
        <div className="flex items-center gap-2 border-t px-3 py-2">
          <Button size="sm" icon={offersF29 ? faListCheck : faTable} onClick={offersF29 ? review : save}>
            {offersF29 ? 'Revisar este F29' : 'Guardar esta tabla'}
          </Button>
          <p title={client.name} className="caption min-w-0 truncate">
            {offersF29 ? 'de' : 'para'} {client.name}
          </p>
        </div>
      )}
      {screen && (
        <ReviewOnScreen client={client} screen={screen} onReadAgain={review} onClose={() => setScreen(null)} />
      )}
      {isSaving && (
        <Dialog
          title="La tabla en pantalla"
          description={`Para ${client.name}, ${formatRut(client.rut)}. Queda entre sus archivos, donde puedes eliminarla.`}
          onClose={() => setSaving(false)}
        >
          <IntakeReport subjectId={client.id} detailed />
        </Dialog>
      )}
    </>
  );
}
