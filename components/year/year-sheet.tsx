import { faFileExcel } from '@fortawesome/free-solid-svg-icons';
import { Link } from 'react-router';
import { Blocks, DataTable } from '@/components/common/blocks';
import { Section } from '@/components/common/section';
import { Button } from '@/components/ui/button';
import { call } from '@/lib/client/api';
import { PATHS } from '@/lib/client/paths';
import { useExport } from '@/lib/client/queries/exports';
import { formatDate } from '@/lib/domain/calendar-date';
import { type Sheet, sectionTable, yearOverview } from '@/lib/views/year-sheet';

export function MonthByMonth({ subjectId: id, sheet }: { subjectId: string; sheet: Sheet }) {
  const { year, asOf, provisional, sections } = sheet;
  const exporting = useExport((year: number) => call('exportYear', { params: { id, year } }));
  return (
    <>
      <Section
        title={`Año comercial ${year}`}
        description={`Para el F22 y las declaraciones juradas de ${year + 1}, con los datos al ${formatDate(asOf)}.`}
        action={
          <Button
            variant="outline"
            size="sm"
            icon={faFileExcel}
            busy={exporting.isPending}
            onClick={() => exporting.mutate(year)}
          >
            El año en Excel
          </Button>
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
