import { Loaded } from '@/components/common/loaded';
import { Section } from '@/components/common/section';
import { SelectField } from '@/components/ui/field';
import { Switch } from '@/components/ui/switch';
import { useUpdateWorkspace, useWorkspaceSettings } from '@/lib/client/queries/settings';
import { useIsAdmin } from '@/lib/client/stores/session';
import type { Monitoring, WorkspaceSettings } from '@/lib/contracts/workspace';
import { formatDateLong } from '@/lib/domain/calendar-date';
import { formatInstant } from '@/lib/domain/santiago-time';
import { sentences } from '@/lib/views/model';
import { IndicatorsSwitch } from './indicators-switch';

const SCHEDULES: Record<Monitoring, string> = {
  off: 'Solo cuando yo lo pida',
  daily: 'Cada día',
  weekly: 'Cada semana',
};
const ADMINS_ONLY = 'Solo quien administra puede cambiarlo.';

function describeNextTurn(next: WorkspaceSettings['nextMonitoring']): string | null {
  if (!next) return null;
  const when = `el ${formatDateLong(next.date)} a las ${next.time}, hora de Santiago`;
  return next.due ? `Correrá dentro de un minuto, si tienes clientes, y de nuevo ${when}.` : `Próxima vez: ${when}.`;
}

export function OnlineSources() {
  const isAdmin = useIsAdmin();
  const update = useUpdateWorkspace();
  return (
    <Loaded resource={useWorkspaceSettings()} what="la configuración">
      {({ onlineSources, onlineSourcesFixed, monitoring, lastMonitoredAt, nextMonitoring }) => (
        <>
          <Section title="Consultas al SII">
            <Switch
              label="Fuentes en línea"
              hint={
                onlineSourcesFixed
                  ? 'Lo fijó quien opera el servidor.'
                  : `Apagado, el servidor no contacta al SII. ${isAdmin ? '' : ADMINS_ONLY}`
              }
              checked={onlineSources}
              disabled={!isAdmin || onlineSourcesFixed}
              onCheckedChange={(on) => update.mutate({ onlineSources: on })}
            />
            <div className="grid gap-2 text-[13px]">
              <p>Encendido, el servidor consulta:</p>
              <ul className="grid list-disc gap-1 pl-4 marker:text-input">
                <li>En sii.cl, la situación tributaria pública de cada cliente y de sus principales proveedores.</li>
                <li>
                  En sii.cl, con la clave tributaria que hayas ingresado, su perfil, sus registros, sus F29 y F22, sus
                  boletas de honorarios y la lista de sus notificaciones. Solo lee.
                </li>
              </ul>
              <p className="font-medium">Necesitas la autorización de cada cliente para usar su clave.</p>
            </div>
          </Section>
          <Section title="Indicadores">
            <IndicatorsSwitch />
          </Section>
          <Section
            title="Monitoreo"
            description="Evalúa toda la cartera y te avisa solo de lo que cambió. Si el equipo estaba dormido, corre al despertar."
          >
            <SelectField
              label="Frecuencia"
              hint={sentences(
                describeNextTurn(nextMonitoring),
                lastMonitoredAt && `Última vez: ${formatInstant(lastMonitoredAt)}.`,
                !isAdmin && ADMINS_ONLY,
              )}
              options={SCHEDULES}
              value={(update.isPending && update.variables.monitoring) || monitoring}
              disabled={!isAdmin}
              onChange={(next) => update.mutate({ monitoring: next })}
            />
          </Section>
        </>
      )}
    </Loaded>
  );
}
