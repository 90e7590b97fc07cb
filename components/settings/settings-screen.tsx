import { PageHeader } from '@/components/common/page-header';
import { useTab } from '@/components/common/use-tab';
import { Tabs, TabsContent, TabsList } from '@/components/ui/tabs';
import { currentHost } from '@/lib/client/current-host';
import { useIsAdmin, useSession } from '@/lib/client/stores/session';
import { AuditLog } from './audit-log';
import { ExtensionGuide } from './extension-guide';
import { Firm } from './firm';
import { Members } from './members';
import { OnlineSources } from './online-sources';
import { Parameters } from './parameters';
import { PasswordForm } from './password-form';
import { PlanUsage } from './plan-usage';
import { Preferences } from './preferences';

const FOR_MEMBERS = {
  cuenta: 'Mi cuenta',
  fuentes: 'Fuentes',
  equipo: 'Equipo',
  estudio: 'Estudio',
  parametros: 'Parámetros',
  plan: 'Plan',
};
const FOR_ADMINS = { ...FOR_MEMBERS, auditoria: 'Auditoría' };

export default function SettingsScreen() {
  const email = useSession((state) => state.user?.email);
  const tabs = useIsAdmin() ? FOR_ADMINS : FOR_MEMBERS;
  const tab = useTab(tabs);
  return (
    <>
      <PageHeader title="Configuración" note={email} />
      <Tabs {...tab}>
        <TabsList aria-label="Configuración" tabs={tabs} />
        <TabsContent value={tab.value} className="md:grid-cols-2">
          {tab.value === 'cuenta' && (
            <>
              <Preferences />
              <PasswordForm />
              {!currentHost().extension && <ExtensionGuide className="col-span-full" />}
            </>
          )}
          {tab.value === 'fuentes' && <OnlineSources />}
          {tab.value === 'equipo' && <Members />}
          {tab.value === 'estudio' && <Firm />}
          {tab.value === 'parametros' && <Parameters />}
          {tab.value === 'plan' && <PlanUsage />}
          {tab.value === 'auditoria' && <AuditLog />}
        </TabsContent>
      </Tabs>
    </>
  );
}
