import { faDownload } from '@fortawesome/free-solid-svg-icons';
import { Section } from '@/components/common/section';
import { buttonVariants } from '@/components/ui/button';
import { Icon } from '@/components/ui/icon';
import { pathOf } from '@/lib/client/request';

const Literal = ({ children }: { children: string }) => (
  <code className="rounded bg-muted px-1 py-0.5 font-mono text-xs select-all">{children}</code>
);

export function ExtensionGuide({ className }: { className?: string }) {
  return (
    <Section
      id="extension"
      title="Sereno junto a sii.cl"
      description="La extensión abre Sereno en un panel lateral, reconoce los RUT de cada página del SII, trae los registros desde tu sesión y te avisa al terminar una evaluación."
      className={className}
    >
      <ol className="grid list-decimal gap-1.5 pl-5 text-[13px] marker:font-semibold marker:text-primary">
        <li>
          Descarga la extensión y descomprime el ZIP. Si instalaste Sereno en este equipo, sirve también la carpeta que
          indica su terminal o, en Windows, «Extensión de Sereno» en el menú Inicio.
        </li>
        <li>
          En Chrome o Edge abre <Literal>chrome://extensions</Literal> y activa «Modo de desarrollador».
        </li>
        <li>Pulsa «Cargar descomprimida» y elige esa carpeta.</li>
        <li>
          Abre Sereno desde la barra del navegador. Su servidor debe ser <Literal>{location.origin}</Literal>
        </li>
      </ol>
      <a
        href={pathOf('downloadExtension')}
        download
        className={buttonVariants({ variant: 'outline', className: 'justify-self-start' })}
      >
        <Icon icon={faDownload} /> Descargar la extensión
      </a>
    </Section>
  );
}
