import { Link } from 'react-router';
import { Blocks, DataTable } from '@/components/common/blocks';
import { ExportButton } from '@/components/common/export-button';
import { Section } from '@/components/common/section';
import { call } from '@/lib/client/api';
import { PATHS } from '@/lib/client/paths';
import { formatDate } from '@/lib/domain/calendar-date';
import { type Sheet, sectionTable, yearOverview } from '@/lib/views/year-sheet';

export function MonthByMonth({ subjectId: id, sheet }: { subjectId: string; sheet: Sheet }) {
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
