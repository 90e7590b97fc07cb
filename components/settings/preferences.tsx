import { useQuery } from '@tanstack/react-query';
import { Loaded } from '@/components/common/loaded';
import { Section } from '@/components/common/section';
import { SelectField } from '@/components/ui/field';
import { Switch } from '@/components/ui/switch';
import { currentHost } from '@/lib/client/current-host';
import type { ExtensionHost } from '@/lib/client/host';
import { useAccount } from '@/lib/client/queries/settings';
import { setTheme, useTheme } from '@/lib/client/stores/theme';
import { useAction, useSend } from '@/lib/client/use-action';
import type { NotificationMode } from '@/lib/contracts/auth';

const NOTIFICATION_MODES: Record<NotificationMode, string> = {
  full: 'Con nombre, nivel y monto',
  'no-amounts': 'Sin montos',
  off: 'Apagadas',
};

function PageButtonSwitch({ pageButton }: Pick<ExtensionHost, 'pageButton'>) {
  const { data: isOn, refetch } = useQuery({ queryKey: ['page-button'], queryFn: () => pageButton.isOn() });
  const turn = useAction((on: boolean) => pageButton.turn(on).then(() => refetch()));
  return (
    <Switch
      label="Botón en las páginas del SII"
      hint="Ofrece agregar a tu cartera los RUT que aparecen en sii.cl."
      checked={isOn ?? false}
      disabled={isOn === undefined}
      onCheckedChange={turn.mutate}
    />
  );
}

export function Preferences() {
  const theme = useTheme((state) => state.theme);
  const update = useSend('updateAccount', { done: 'Cambio guardado.' });
  const { extension } = currentHost();
  return (
    <Section title="Preferencias">
      <Switch
        label="Modo oscuro"
        hint="Se recuerda en este navegador."
        checked={theme === 'dark'}
        onCheckedChange={(dark) => setTheme(dark ? 'dark' : 'light')}
      />
      {extension && <PageButtonSwitch pageButton={extension.pageButton} />}
      <Loaded resource={useAccount()} what="tu cuenta">
        {(account) => {
          const { notifications, monitorsOwnOnly } = { ...account, ...(update.isPending && update.variables) };
          return (
            <>
              <SelectField
                label="Notificaciones"
                hint="La extensión avisa cuando termina o falla una evaluación."
                options={NOTIFICATION_MODES}
                value={notifications}
                onChange={(mode) => update.mutate({ notifications: mode })}
              />
              <Switch
                label="Monitoreo: avisarme solo de mis clientes"
                hint="No sabrás de los clientes de tus colegas, ni de los que están sin responsable."
                checked={monitorsOwnOnly}
                disabled={notifications === 'off'}
                onCheckedChange={(on) => update.mutate({ monitorsOwnOnly: on })}
              />
            </>
          );
        }}
      </Loaded>
    </Section>
  );
}
