import { Switch } from '@/components/ui/switch';
import { call } from '@/lib/client/api';
import { useUpdateWorkspace, useWorkspaceSettings } from '@/lib/client/queries/settings';
import { useIsAdmin } from '@/lib/client/stores/session';
import { toast } from '@/lib/client/stores/toasts';
import { useAction } from '@/lib/client/use-action';

export function IndicatorsSwitch() {
  const isAdmin = useIsAdmin();
  const { data } = useWorkspaceSettings();
  const [update, fetching] = [
    useUpdateWorkspace(),
    useAction(() => call('fetchIndicators', {}), { onSuccess: ({ message }) => toast.success(message) }),
  ];
  if (!data) return null;
  const { publicIndicators, onlineSourcesFixed } = data;
  const who = onlineSourcesFixed
    ? 'Lo fijó quien opera el servidor.'
    : isAdmin
      ? ''
      : 'Solo quien administra puede cambiarlo.';
  return (
    <div className="grid grid-cols-1 content-start gap-1">
      <Switch
        label="Indicadores públicos"
        hint={`Trae la UTM, la UF y el IPC de mindicador.cl. No envía datos de tus clientes ni contacta al SII. ${who}`}
        checked={publicIndicators}
        disabled={!isAdmin || onlineSourcesFixed}
        onCheckedChange={(on) =>
          update.mutateAsync({ publicIndicators: on }).then(
            () => on && fetching.mutate(),
            () => {},
          )
        }
      />
      {publicIndicators && (
        <button
          type="button"
          className="link w-fit text-[13px]"
          disabled={fetching.isPending}
          onClick={() => fetching.mutate()}
        >
          Buscarlos ahora
        </button>
      )}
    </div>
  );
}
