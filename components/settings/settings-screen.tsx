import type { ReactNode } from 'react';
import { PageHeader } from '@/components/common/page-header';
import { Backups } from '@/components/installation/backups';
import { BulkLists } from '@/components/installation/bulk-lists';
import { Tabs } from '@/components/ui/tabs';
import { currentHost } from '@/lib/client/current-host';
import { useIsAdmin, useSession } from '@/lib/client/stores/session';
import { Accuracy } from './accuracy';
import { ApiKeys, AssistantGuide } from './api-keys';
import { AuditLog } from './audit-log';
import { ExtensionGuide } from './extension-guide';
import { Firm } from './firm';
import { Layouts } from './layouts';
import { Members } from './members';
import { OnlineSources } from './online-sources';
import { Parameters } from './parameters';
import { PlanUsage } from './plan-usage';
import { Preferences } from './preferences';
import { Security } from './security';

const WebOnlyGuide = () => !currentHost().extension && <ExtensionGuide />;

/** At 360 px they wrap in threes: one's own, the firm's, and its data. Add a section to a tab rather than a tenth tab. */
const TABS: Record<string, { label: string; sections: (() => ReactNode)[]; forAdmins?: true }> = {
  cuenta: { label: 'Mi cuenta', sections: [Preferences, WebOnlyGuide] },
  seguridad: { label: 'Seguridad', sections: [Security] },
  integraciones: { label: 'Integraciones', sections: [ApiKeys, AssistantGuide] },
  equipo: { label: 'Equipo', sections: [Members] },
  estudio: { label: 'Estudio', sections: [Firm, PlanUsage, Accuracy] },
  fuentes: { label: 'Fuentes', sections: [OnlineSources, Layouts] },
  parametros: { label: 'Parámetros', sections: [Parameters] },
  respaldos: { label: 'Instalación', sections: [Backups, BulkLists], forAdmins: true },
  auditoria: { label: 'Auditoría', sections: [AuditLog], forAdmins: true },
};

export default function SettingsScreen() {
  const email = useSession((state) => state.user?.email);
  const isAdmin = useIsAdmin();
  const shown = Object.entries(TABS).filter(([, { forAdmins }]) => isAdmin || !forAdmins);
  return (
    <>
      <PageHeader title="Configuración" note={email} />
      <Tabs label="Configuración" tabs={shown.map(([name, { label }]) => [name, label])}>
        {(open) =>
          TABS[open]?.sections.map((Part, place) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: a tab's sections never move
            <Part key={place} />
          ))
        }
      </Tabs>
    </>
  );
}
