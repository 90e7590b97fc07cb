import { useState } from 'react';
import { Link } from 'react-router';
import { Blocks, DataTable } from '@/components/common/blocks';
import { Loaded } from '@/components/common/loaded';
import { Section } from '@/components/common/section';
import { FileList } from '@/components/history/file-list';
import { WaysIn } from '@/components/quick-view/data-card';
import { sectionLink } from '@/components/quick-view/section-links';
import { cn } from '@/components/ui/class-names';
import { Pagination } from '@/components/ui/pagination';
import { HISTORY_PAGE_SIZE } from '@/lib/client/queries/pipelines';
import { useResource } from '@/lib/client/use-resource';
import type { Assessment } from '@/lib/contracts/assessment';
import type { RiskSubject } from '@/lib/contracts/risk-subject';
import { PATHS } from '@/lib/domain/pages';
import { formatCount } from '@/lib/domain/pesos';
import { blocks, paragraph } from '@/lib/views/model';
import { notCheckedSentence, sourcesTable, uncheckedTable } from '@/lib/views/not-checked';
import { type ThingToGet, thingsToGet } from '@/lib/views/to-get';
import { Checks } from './checks';
import { MonthsGrid } from './months-grid';

const TYPED_IN: Record<NonNullable<ThingToGet['typedIn']>, string> = {
  clave: sectionLink('ficha', 'clave'),
  profile: sectionLink('ficha'),
  parameters: `${PATHS.settings}?tab=parametros`,
};

function Thing({ thing: { title, detail, way, typedIn, warning } }: { thing: ThingToGet }) {
  return (
    <li className={cn('border-l-2 pl-2.5 text-[13px] wrap-anywhere', warning && 'border-level-medium')}>
      <p className="font-medium">{title}</p>
      <p className="text-xs empty:hidden">{detail}</p>
      {typedIn ? (
        <Link to={TYPED_IN[typedIn]} className="link text-xs">
          {way}
        </Link>
      ) : (
        <p className="caption">{way}</p>
      )}
    </li>
  );
}

function Files({ subjectId }: { subjectId: string }) {
  const [page, setPage] = useState(1);
  const query = { id: subjectId, page, size: HISTORY_PAGE_SIZE };
  const files = useResource('listSubjectFiles', { query }, { keepPrevious: true });
  const compare = (
    <Link to={PATHS.books(subjectId)} className="link text-[13px]">
      Libro y registro
    </Link>
  );
  return (
    <Section title="Archivos" action={compare} flush>
      <Loaded resource={files} what="sus archivos" inset>
        {({ queries }) => <FileList files={queries} />}
      </Loaded>
      <Pagination page={page} pageSize={HISTORY_PAGE_SIZE} total={files.data?.total} onPageChange={setPage} />
    </Section>
  );
}

function NotChecked({ assessment }: { assessment: Assessment }) {
  const { unchecked } = assessment;
  const sentence = notCheckedSentence(assessment);
  if (!sentence && unchecked.length === 0) return null;
  return (
    <Section title="Sin revisar" description="Ningún registro cargado lo respalda. Puede estar bien: no lo sabemos.">
      <Blocks blocks={blocks(paragraph(sentence ?? ''), uncheckedTable(unchecked))} />
    </Section>
  );
}

const COLUMN = 'grid grid-cols-1 gap-3 sm:gap-4';

export function DataSection({ subject, assessment }: { subject: RiskSubject; assessment: Assessment | undefined }) {
  const things = thingsToGet(subject, assessment);
  return (
    <div className={`${COLUMN} items-start md:grid-cols-2`}>
      <div className={COLUMN}>
        <Section title={things.length > 0 ? 'Qué falta' : 'Traer sus datos'}>
          <WaysIn subject={subject} />
          <ul className="grid grid-cols-1 gap-3 empty:hidden">
            {things.map((thing) => (
              <Thing key={thing.title} thing={thing} />
            ))}
          </ul>
        </Section>
        {assessment && <NotChecked assessment={assessment} />}
      </div>
      <div className={COLUMN}>
        {assessment && <MonthsGrid assessment={assessment} />}
        <Files subjectId={subject.id} />
        {assessment && (
          <>
            <Checks checks={assessment.checks} />
            <Section
              title="Fuentes"
              description={`${formatCount(assessment.documents, 'documento revisado', 'documentos revisados')}, con las reglas ${assessment.rulesVersion}.`}
            >
              <DataTable table={sourcesTable(assessment)} />
            </Section>
          </>
        )}
      </div>
    </div>
  );
}
