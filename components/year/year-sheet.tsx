import { faFileExcel } from '@fortawesome/free-solid-svg-icons';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { FigureRow, Stat } from '@/components/common/figures';
import { Pesos } from '@/components/common/pesos';
import { Section } from '@/components/common/section';
import { Alert } from '@/components/ui/alert';
import { Button } from '@/components/ui/button';
import { call } from '@/lib/client/api';
import { PATHS } from '@/lib/client/paths';
import { useExport } from '@/lib/client/queries/exports';
import type { YearSheet } from '@/lib/contracts/year';
import { formatDate } from '@/lib/domain/calendar-date';
import { formatPeriodRuns, formatPeriodShort } from '@/lib/domain/period';
import { YearTable } from './year-table';

type Sheet = Omit<YearSheet, 'noEstimate'>;

function Overview({ sheet, action }: { sheet: Sheet; action: ReactNode }) {
  const { year, asOf, months, headlines, missing, provisional, deadlines } = sheet;
  const open = months.filter(({ state }) => state === 'open').map(({ period }) => period);
  const pending = open.length > 0 ? [...missing, { title: 'F29 que aún no vence', periods: open }] : missing;
  return (
    <Section
      title={`Año comercial ${year}`}
      action={action}
      description={`Para el F22 y las declaraciones juradas de ${year + 1}, con los datos al ${formatDate(asOf)}.`}
    >
      <dl className="grid grid-cols-2 gap-3 md:grid-cols-5">
        {headlines.map(({ key, title, total, complete }) => (
          <Stat key={key} label={title} note={total !== null && !complete && 'Parcial: faltan meses'}>
            <Pesos value={total} />
          </Stat>
        ))}
      </dl>
      {provisional && (
        <Alert variant="warning">
          {provisional}{' '}
          <Link to={`${PATHS.settings}?tab=parametros`} className="link">
            Ver los parámetros
          </Link>
        </Alert>
      )}
      <div className="grid grid-cols-1 gap-x-8 gap-y-3 text-[13px] md:grid-cols-2">
        <div className="grid content-start gap-1.5">
          <h3 className="font-semibold">Qué falta</h3>
          {pending.length === 0 && <p>Nada: están los doce meses.</p>}
          {pending.map(({ title, periods }) => (
            <p key={title}>
              {title} <span className="caption block">{formatPeriodRuns(periods, formatPeriodShort)}</span>
            </p>
          ))}
        </div>
        {deadlines.length > 0 && (
          <div>
            <h3 className="font-semibold">Vencimientos</h3>
            <dl>
              {deadlines.map(({ title, date, description }) => (
                <FigureRow key={title} label={<span className="text-foreground">{title}</span>} note={description}>
                  <span className="figure">{formatDate(date)}</span>
                </FigureRow>
              ))}
            </dl>
          </div>
        )}
      </div>
    </Section>
  );
}

export function MonthByMonth({ subjectId: id, sheet }: { subjectId: string; sheet: Sheet }) {
  const exporting = useExport((year: number) => call('exportYear', { params: { id, year } }));
  return (
    <>
      <Overview
        sheet={sheet}
        action={
          <Button
            variant="outline"
            size="sm"
            icon={faFileExcel}
            busy={exporting.isPending}
            onClick={() => exporting.mutate(sheet.year)}
          >
            El año en Excel
          </Button>
        }
      />
      {sheet.sections.map((section) => (
        <YearTable key={section.title} section={section} months={sheet.months} />
      ))}
    </>
  );
}
