import { MonthChart } from '@/components/charts/month-chart';
import { Blocks, DataTable } from '@/components/common/blocks';
import { Section } from '@/components/common/section';
import { Collapsible } from '@/components/ui/collapsible';
import type { Assessment, MonthlyVat } from '@/lib/contracts/assessment';
import type { ReturnsSummary } from '@/lib/contracts/returns-summary';
import { dayOfPeriod } from '@/lib/domain/calendar-date';
import type { Period } from '@/lib/domain/period';
import { facts, periodCell, pesosColumn, table } from '@/lib/views/model';
import { describeReturns, NOTHING_COMPARED, returnsAlone, returnsTable } from '@/lib/views/returns-wording';

const pointsOf = <Month extends { period: Period }>(months: Month[], amount: (month: Month) => number | null) =>
  months.flatMap((month) => {
    const value = amount(month);
    return value === null ? [] : { time: dayOfPeriod(month.period, 1), value };
  });

function RegisterAgainstF29({
  side,
  title,
  months,
}: {
  side: 'Debit' | 'Credit';
  title: string;
  months: MonthlyVat[];
}) {
  const registered = (month: MonthlyVat) => month[`registered${side}`];
  const declared = (month: MonthlyVat) => month[`declared${side}`];
  const difference = (month: MonthlyVat) => {
    const [register, form] = [registered(month), declared(month)];
    return register === null || form === null ? null : register - form;
  };
  return (
    <Section title={`${title}: registro contra F29`}>
      <MonthChart
        label={`${title} por mes`}
        unit="pesos"
        series={[
          { name: 'Registro', points: pointsOf(months, registered) },
          { name: 'F29', points: pointsOf(months, declared) },
        ]}
      />
      <Collapsible summary="Ver las cifras">
        <DataTable
          table={table(`Cifras del ${title.toLowerCase()}`, months.toReversed(), [
            { title: 'Mes', width: 10, cell: ({ period }) => periodCell(period) },
            pesosColumn('Registro', registered, 'Sin datos'),
            pesosColumn('F29', declared, 'Sin datos'),
            pesosColumn('Diferencia', difference, 'Sin datos'),
          ])}
        />
      </Collapsible>
    </Section>
  );
}

function Declared({ summary, alone }: { summary: ReturnsSummary; alone: boolean }) {
  const { months } = summary;
  return (
    <Section title="Lo que declaró" description={alone && NOTHING_COMPARED}>
      <Blocks blocks={[facts(describeReturns(summary))]} />
      {alone && (
        <MonthChart
          label="Ventas declaradas y remanente por mes"
          unit="pesos"
          series={[
            { name: 'Ventas', points: pointsOf(months, ({ sales }) => sales) },
            { name: 'Remanente', points: pointsOf(months, ({ carriedOut }) => carriedOut) },
          ]}
        />
      )}
      <Collapsible summary="Ver cada F29" defaultOpen={alone}>
        <DataTable table={returnsTable(months.toReversed())} />
      </Collapsible>
    </Section>
  );
}

export function MonthsSection({ assessment }: { assessment: Assessment }) {
  const { months, returns } = assessment;
  const alone = returnsAlone(assessment) !== null;
  return (
    <>
      {!alone && (
        <div className="grid grid-cols-1 items-start gap-3 sm:gap-4 md:grid-cols-2">
          <RegisterAgainstF29 side="Debit" title="Débito fiscal" months={months} />
          <RegisterAgainstF29 side="Credit" title="Crédito fiscal" months={months} />
        </div>
      )}
      {returns && <Declared summary={returns} alone={alone} />}
    </>
  );
}
