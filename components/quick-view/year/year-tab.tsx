import { faCalendarDays, faFileExcel } from '@fortawesome/free-solid-svg-icons';
import { Link, useSearchParams } from 'react-router';
import { EmptyState } from '@/components/common/empty-state';
import { FigureRow, Stat } from '@/components/common/figures';
import { Loaded } from '@/components/common/loaded';
import { Pesos } from '@/components/common/pesos';
import { Section } from '@/components/common/section';
import { Alert } from '@/components/ui/alert';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { SelectField } from '@/components/ui/field';
import { PATHS } from '@/lib/client/paths';
import { useExportYear, useYearSheet, useYears } from '@/lib/client/queries/years';
import { today } from '@/lib/client/server-clock';
import type { RiskSubject } from '@/lib/contracts/risk-subject';
import type { YearSheet } from '@/lib/contracts/year';
import { formatDate, periodOf } from '@/lib/domain/calendar-date';
import { addMonths, formatPeriodRuns, formatPeriodShort, periodYear } from '@/lib/domain/period';
import { YearTable } from './year-table';

/** Until April ends, the year at hand is the one being declared. */
const MONTHS_TO_DECLARE = 4;

function Overview({ sheet: { year, asOf, months, headlines, missing, provisional, deadlines } }: { sheet: YearSheet }) {
  const open = months.filter(({ state }) => state === 'open').map(({ period }) => period);
  const pending = open.length > 0 ? [...missing, { title: 'F29 que aún no vence', periods: open }] : missing;
  return (
    <Section
      title={`Año comercial ${year}`}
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

function Year({ subject, years }: { subject: RiskSubject; years: number[] }) {
  const [params, setParams] = useSearchParams();
  const atHand = periodYear(addMonths(periodOf(today()), -MONTHS_TO_DECLARE));
  const year = [Number(params.get('anio')), atHand].find((each) => years.includes(each)) ?? Math.max(...years);
  const exporting = useExportYear(subject.id);
  return (
    <>
      <div className="flex items-end justify-between gap-3">
        <SelectField
          label="Año"
          options={Object.fromEntries(years.map((each) => [each, String(each)]))}
          value={String(year)}
          onChange={(anio) => setParams({ tab: 'anual', anio }, { replace: true })}
        />
        <Button variant="outline" icon={faFileExcel} busy={exporting.isPending} onClick={() => exporting.mutate(year)}>
          El año en Excel
        </Button>
      </div>
      <Loaded resource={useYearSheet(subject.id, year)} what="el año">
        {(sheet) => (
          <>
            <Overview sheet={sheet} />
            {sheet.sections.map((section) => (
              <YearTable key={section.title} section={section} months={sheet.months} />
            ))}
          </>
        )}
      </Loaded>
    </>
  );
}

export function YearTab({ subject }: { subject: RiskSubject }) {
  return (
    <Loaded resource={useYears(subject.id)} what="los años">
      {({ years }) =>
        years.length > 0 ? (
          <Year subject={subject} years={years} />
        ) : (
          <Card>
            <EmptyState icon={faCalendarDays} title="Aún no tiene meses cargados">
              Con sus registros y sus F29, aquí verás el año para preparar el F22 y las declaraciones juradas.
            </EmptyState>
          </Card>
        )
      }
    </Loaded>
  );
}
