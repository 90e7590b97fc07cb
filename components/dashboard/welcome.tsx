import { faFileArrowUp, faPlus } from '@fortawesome/free-solid-svg-icons';
import { Section } from '@/components/common/section';
import { LoadSamplesButton } from '@/components/samples/samples';
import { ExtensionGuide } from '@/components/settings/extension-guide';
import { Button } from '@/components/ui/button';
import { currentHost } from '@/lib/client/current-host';
import { openDialog } from '@/lib/client/stores/dialogs';

/** The first screen of an empty workspace. */
export default function Welcome() {
  return (
    <div className="grid grid-cols-1 gap-3 sm:grid-cols-2 sm:gap-4">
      <Section title="Empieza con tus clientes">
        <p className="text-[13px] text-muted-foreground">
          Sereno cruza los registros de compras y ventas con cada F29, y te dice cuánto podría cobrar el SII, por qué y
          qué hacer.
        </p>
        <div className="flex flex-wrap gap-2">
          <Button icon={faPlus} onClick={() => openDialog({ name: 'add-subject' })}>
            Agregar un cliente
          </Button>
          <Button variant="outline" icon={faFileArrowUp} onClick={() => openDialog({ name: 'import' })}>
            Subir archivos
          </Button>
        </div>
      </Section>
      <Section title="O mira primero un ejemplo">
        <p className="text-[13px] text-muted-foreground">
          Una docena de contribuyentes inventados, unos con deudas y otros sin ellas. Nunca se mezclan con los tuyos, y
          los quitas con un clic.
        </p>
        <div>
          <LoadSamplesButton />
        </div>
      </Section>
      {!currentHost().extension && <ExtensionGuide className="col-span-full" />}
    </div>
  );
}
