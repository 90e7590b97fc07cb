import { Bar } from '@/components/charts/bar-list';
import { FigureRow } from '@/components/common/figures';
import { Loaded } from '@/components/common/loaded';
import { Section } from '@/components/common/section';
import { Badge } from '@/components/ui/badge';
import { useResource } from '@/lib/client/use-resource';
import type { Quota } from '@/lib/contracts/workspace';
import { formatInteger } from '@/lib/domain/pesos';

const QUOTAS: [Quota, string][] = [
  ['riskSubjects', 'Clientes'],
  ['members', 'Integrantes'],
  ['pipelinesPerMonth', 'Evaluaciones al mes'],
];

export function PlanUsage() {
  const { plans = [], current } = useResource('listPlans', {}).data ?? {};
  return (
    <Section title="Uso" description="Los cupos los define quien opera el servidor. Sereno no cobra.">
      <Loaded resource={useResource('getUsage', {})} what="el uso">
        {({ plan, used }) =>
          QUOTAS.map(([quota, label]) => {
            const limit = plan.limits[quota];
            return (
              <Bar
                key={quota}
                label={label}
                figure={`${formatInteger(used[quota])}${limit === null ? ', sin límite' : ` de ${formatInteger(limit)}`}`}
                share={limit ? used[quota] / limit : 0}
                color={limit !== null && used[quota] >= limit ? 'bg-level-critical' : undefined}
              />
            );
          })
        }
      </Loaded>
      {plans.length > 1 &&
        plans.map(({ id, name, limits }) => (
          <div key={id}>
            <h3 className="font-medium">
              {name} {id === current && <Badge>Tu plan</Badge>}
            </h3>
            <dl>
              {QUOTAS.map(([quota, label]) => (
                <FigureRow key={quota} label={label}>
                  {limits[quota] === null ? 'Sin límite' : formatInteger(limits[quota])}
                </FigureRow>
              ))}
            </dl>
          </div>
        ))}
    </Section>
  );
}
