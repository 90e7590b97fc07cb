import { faCalendarDays } from '@fortawesome/free-solid-svg-icons';
import { Link, useSearchParams } from 'react-router';
import { Blocks, DataTable } from '@/components/common/blocks';
import { EmptyCard } from '@/components/common/empty-state';
import { ExportButton } from '@/components/common/export-button';
import { Loaded } from '@/components/common/loaded';
import { PageHeader } from '@/components/common/page-header';
import { Section } from '@/components/common/section';
import { SubjectPage } from '@/components/quick-view/subject-page';
import { WorksheetHeader } from '@/components/quick-view/worksheet-header';
import { Alert } from '@/components/ui/alert';
import { Button } from '@/components/ui/button';
import { NativeSelect } from '@/components/ui/input';
import { ToggleGroup } from '@/components/ui/toggle-group';
import { call } from '@/lib/client/api';
import { failureMessage } from '@/lib/client/api-error';
import { PATHS } from '@/lib/client/paths';
import { today } from '@/lib/client/server-clock';
import { useSend } from '@/lib/client/use-action';
import { useResource } from '@/lib/client/use-resource';
import type { RiskSubject } from '@/lib/contracts/risk-subject';
import { formatDate } from '@/lib/domain/calendar-date';
import { REGIME_LABELS, REGIMES } from '@/lib/domain/taxpayer-profile';
import { yearAtHand } from '@/lib/domain/yearly-returns';
import { type Sheet, sectionTable, yearOverview } from '@/lib/views/year-sheet';
import { YearEstimate } from './estimate';

function MonthByMonth({ subjectId: id, sheet }: { subjectId: string; sheet: Sheet }) {
  const { year, asOf, provisional, sections } = sheet;

  return (
    <>
      <Section
        title={`Año comercial ${year}`}
        description={`Para el F22 y las declaraciones juradas de ${year + 1}, con los datos al ${formatDate(asOf)}.`}
        action={
          <ExportButton format="xlsx" download={() => call('exportYear', { params: { id, year } })}>
            El año en Excel
          </ExportButton>
        }
      >
        <Blocks blocks={yearOverview(sheet)} />
        {provisional && (
          <Link to={`${PATHS.settings}?tab=parametros`} className="link w-fit text-[13px]">
            Ver los parámetros
          </Link>
        )}
      </Section>
      {sections.map((section) => (
        <Section key={section.title} title={section.title} description={section.note}>
          <DataTable table={sectionTable(section, sheet)} />
        </Section>
      ))}
    </>
  );
}

function AskRegime({ id, message }: { id: string; message: string }) {
  const saving = useSend('updateSubject', { describeFailure: null });
  return (
    <Section title="¿En qué régimen tributa?" description={message}>
      <div className="flex flex-wrap gap-2">
        {REGIMES.map((regime) => (
          <Button
            key={regime}
            variant="outline"
            size="sm"
            busy={saving.isPending && saving.variables.regime === regime}
            onClick={() => saving.mutate({ id, regime })}
          >
            {REGIME_LABELS[regime]}
          </Button>
        ))}
      </div>
      {saving.error && <Alert variant="destructive">{failureMessage(saving.error)}</Alert>}
    </Section>
  );
}

function Year({ subject, years }: { subject: RiskSubject; years: number[] }) {
  const [params, setParams] = useSearchParams();
  const asked = Number(params.get('anio'));
  const isValid = Number.isInteger(asked) && asked >= 2000 && asked <= Number(today().slice(0, 4));
  const year = isValid ? asked : ([yearAtHand(today())].find((each) => years.includes(each)) ?? Math.max(...years));
  const part = params.get('ver') === 'meses' ? 'meses' : 'estimacion';
  const show = (changes: Record<string, string>) =>
    setParams({ anio: String(year), ver: part, ...changes }, { replace: true });
  const resource = useResource('getYear', { params: { id: subject.id, year } });
  const download = (format: 'pdf' | 'xlsx') => call('exportEstimate', { params: { id: subject.id, year, format } });
  const estimated = resource.data?.noEstimate === null;
  return (
    <>
      <WorksheetHeader
        subject={subject}
        title={`Renta ${year}`}
        download={estimated && part === 'estimacion' ? download : null}
      >
        <NativeSelect
          aria-label="Año"
          className="w-auto"
          value={year}
          onChange={({ target }) => show({ anio: target.value })}
          labels={Object.fromEntries([...years, year].map((each) => [each, String(each)]))}
        />
      </WorksheetHeader>
      <Loaded key={year} resource={resource} what="el año">
        {({ noEstimate, ...sheet }) => (
          <>
            {noEstimate?.code === 'regime-unknown' && <AskRegime id={subject.id} message={noEstimate.message} />}
            {noEstimate?.code === 'no-estimate' && <Alert>{noEstimate.message}</Alert>}
            {!noEstimate && (
              <ToggleGroup
                label="Ver"
                hideLabel
                options={{ estimacion: 'Estimación del F22', meses: 'El año, mes a mes' }}
                pressed={[part]}
                onPress={(ver) => show({ ver })}
              />
            )}
            {noEstimate || part === 'meses' ? (
              <MonthByMonth subjectId={subject.id} sheet={sheet} />
            ) : (
              <YearEstimate subject={subject} year={year} />
            )}
          </>
        )}
      </Loaded>
    </>
  );
}

function Years({ subject }: { subject: RiskSubject }) {
  return (
    <Loaded resource={useResource('listYears', { params: { id: subject.id } })} what="los años">
      {({ years }) =>
        years.length > 0 ? (
          <Year subject={subject} years={years} />
        ) : (
          <>
            <PageHeader title="El año" note={subject.name} />
            <EmptyCard icon={faCalendarDays} title="Aún no tiene meses cargados">
              Con sus registros y sus F29, aquí verás el año y la estimación de su F22.
            </EmptyCard>
          </>
        )
      }
    </Loaded>
  );
}

export default function YearScreen() {
  return <SubjectPage nested>{(subject) => <Years key={subject.id} subject={subject} />}</SubjectPage>;
}
