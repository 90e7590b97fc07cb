import { Bar } from '@/components/charts/bar-list';
import { Loaded } from '@/components/common/loaded';
import { useDashboard } from '@/lib/client/queries/dashboard';
import { formatDate } from '@/lib/domain/calendar-date';
import { formatInteger } from '@/lib/domain/pesos';
import { santiagoDate } from '@/lib/domain/santiago-time';

export function IndividualPeers() {
  return (
    <Loaded resource={useDashboard('getIndividualStatistics')} what="la comparación">
      {({ reason }) => <p className="caption">{reason}</p>}
    </Loaded>
  );
}

function SalesBands({ subjectId }: { subjectId: string }) {
  return (
    <Loaded resource={useDashboard('getCompanyChart', { riskSubjectId: subjectId })} what="los tramos de ventas">
      {(chart) => {
        if (!chart.available) return <p className="caption">{chart.reason}</p>;
        const most = Math.max(1, ...chart.data.map(({ companies }) => companies));
        return chart.data.map(({ salesBand, label, companies, own }) => (
          <Bar
            key={salesBand}
            label={own ? <strong className="font-semibold">{label} (su tramo)</strong> : label}
            figure={formatInteger(companies)}
            share={companies / most}
            color={own ? 'bg-primary' : 'bg-level-unknown'}
          />
        ));
      }}
    </Loaded>
  );
}

export function CompanyPeers({ subjectId }: { subjectId: string }) {
  return (
    <Loaded resource={useDashboard('getCompanyStatistics', { riskSubjectId: subjectId })} what="la comparación">
      {(statistics) => {
        if (!statistics.available) return <p className="caption">{statistics.reason}</p>;
        const { peers, source, importedAt } = statistics;
        if (!peers?.available) return <p className="caption">{peers?.reason}</p>;
        return (
          <>
            <p className="text-[13px]">{peers.summary}</p>
            <SalesBands subjectId={subjectId} />
            <p className="caption">
              Fuente: {source}. Importada el {formatDate(santiagoDate(importedAt))}.
            </p>
          </>
        );
      }}
    </Loaded>
  );
}
