import { Tabs } from 'radix-ui';
import type { ReactNode } from 'react';
import { useSearchParams } from 'react-router';
import { PageHeader } from '@/components/common/page-header';
import { Backups } from '@/components/installation/backups';
import { BulkLists } from '@/components/installation/bulk-lists';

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

/**
 * At 360 px they wrap in threes, so that none hides behind a scroll: one's own, the firm's, and its data. Add a section
 * to a tab rather than a tenth tab.
 */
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
  // In the address, so that a link can name it.
  const [params, setParams] = useSearchParams();
  const [open = 'cuenta'] = shown.find(([name]) => name === params.get('tab')) ?? [];
  const choose = (tab: string) => setParams({ tab }, { replace: true });
  return (
    <>
      <PageHeader title="Configuración" note={email} />
      <Tabs.Root value={open} onValueChange={choose} className="grid grid-cols-1 gap-3 sm:gap-4">
        <Tabs.List aria-label="Configuración" className="flex flex-wrap gap-0.5 rounded-lg bg-border/60 p-0.5 sm:w-fit">
          {shown.map(([name, { label }]) => (
            <Tabs.Trigger
              key={name}
              value={name}
              className="h-8 grow whitespace-nowrap rounded-md px-2 text-[13px] font-medium text-muted-foreground hover:text-foreground data-[state=active]:bg-card data-[state=active]:text-foreground data-[state=active]:shadow-sm dark:data-[state=active]:bg-primary/25 max-sm:basis-[30%] sm:px-3 md:px-4"
            >
              {label}
            </Tabs.Trigger>
          ))}
        </Tabs.List>
        <Tabs.Content
          key={open}
          value={open}
          className="grid grid-cols-1 items-start gap-3 rounded-lg sm:gap-4 md:grid-cols-2"
        >
          {TABS[open]?.sections.map((Part, place) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: a tab's sections never move
            <Part key={place} />
          ))}
        </Tabs.Content>
      </Tabs.Root>
    </>
  );
}
