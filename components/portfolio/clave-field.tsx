import { InputField } from '@/components/ui/field';
import { useWorkspaceSettings } from '@/lib/client/queries/settings';

export function ClaveField({ label, error }: { label: string; error?: string | null }) {
  const sourcesOff = useWorkspaceSettings().data?.onlineSources === false;
  const hint = sourcesOff
    ? 'Se guarda cifrada. No se usará mientras «Fuentes en línea» esté apagado en Configuración.'
    : 'Se guarda cifrada y solo se usa para leer sus registros en el SII. Necesitas la autorización de tu cliente.';
  return (
    <InputField
      label={label}
      hint={hint}
      error={error}
      name="siiPassword"
      type="password"
      autoComplete="new-password"
      maxLength={200}
    />
  );
}
