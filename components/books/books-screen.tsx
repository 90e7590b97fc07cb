import { faBook } from '@fortawesome/free-solid-svg-icons';
import { useDeferredValue, useState } from 'react';
import { useSearchParams } from 'react-router';
import { Blocks } from '@/components/common/blocks';
import { EmptyCard } from '@/components/common/empty-state';
import { ExportButton } from '@/components/common/export-button';
import { Loaded } from '@/components/common/loaded';
import { PageHeader } from '@/components/common/page-header';
import { Section } from '@/components/common/section';
import { DataCard } from '@/components/quick-view/data-card';
import { SubjectPage } from '@/components/quick-view/subject-page';
import { Badge } from '@/components/ui/badge';
import { InputField, SelectField } from '@/components/ui/field';
import { Pagination } from '@/components/ui/pagination';
import { call } from '@/lib/client/api';
import { useResource } from '@/lib/client/use-resource';
import type { BookComparison, DifferenceKind, OwnBooks } from '@/lib/contracts/books';
import type { RiskSubject } from '@/lib/contracts/risk-subject';
import { BOOK_LABELS } from '@/lib/domain/books';
import { formatDate } from '@/lib/domain/calendar-date';
import { documentTypeName } from '@/lib/domain/document-types';
import { formatPeriod } from '@/lib/domain/period';
import { formatInteger, formatPesos } from '@/lib/domain/pesos';
import { formatRut } from '@/lib/domain/rut';
import { comparisonSummary, DIFFERENCE_LABELS } from '@/lib/views/book-comparison';

type OwnBook = OwnBooks['books'][number];

const keyOf = ({ side, period }: OwnBook) => `${side}-${period}`;
const titleOf = ({ side, period }: OwnBook) => `${BOOK_LABELS[side]} de ${formatPeriod(period)}`;

function Difference({ kind, message, booked, registered }: BookComparison['differences'][number]) {
  const shown = registered ?? booked;
  if (!shown) return null;
  const lines = [registered && `línea ${registered.line} del registro`, booked && `línea ${booked.line} del libro`];
  return (
    <li className="grid grid-cols-1 gap-0.5 px-3 py-2 sm:px-4">
      <p className="flex items-start justify-between gap-2">
        <span className="font-medium">
          {documentTypeName(shown.type)} {shown.folio}
        </span>
        <Badge variant={kind === 'other-month' ? 'secondary' : 'warning'}>{DIFFERENCE_LABELS[kind]}</Badge>
      </p>
      <p className="wrap-anywhere">{[shown.name, shown.rut && formatRut(shown.rut)].filter(Boolean).join(' · ')}</p>
      <p className="figure">
        {formatDate(shown.date)} · IVA {formatPesos(shown.vat)} · total {formatPesos(shown.total)}
      </p>
      <p className="caption">
        {message} Ver la {lines.filter(Boolean).join(' y la ')}.
      </p>
    </li>
  );
}

function Comparison({ id, book }: { id: string; book: OwnBook }) {
  const { period, side } = book;
  const [filters, setFilters] = useState<{ kind?: DifferenceKind; search: string; page: number }>({
    search: '',
    page: 1,
  });
  const query = { side, ...useDeferredValue(filters) };
  const comparison = useResource('compareBook', { params: { id, period }, query }, { keepPrevious: true });
  const download = () => call('exportBookComparison', { params: { id, period }, query: { side } });
  return (
    <Loaded resource={comparison} what="la comparación">
      {(shown) => {
        const kinds = shown.kinds.filter(({ kind, count }) => count > 0 || kind === filters.kind);
        const labels = kinds.map(({ kind, count, vat }) => [
          kind,
          `${DIFFERENCE_LABELS[kind]}: ${formatInteger(count)} (IVA ${formatPesos(vat)})`,
        ]);
        return (
          <>
            <Section
              title={titleOf(book)}
              action={
                <ExportButton format="xlsx" aria-label="Exportar Excel" download={download}>
                  Excel
                </ExportButton>
              }
            >
              <Blocks blocks={comparisonSummary(shown)} />
            </Section>
            {kinds.length > 0 && (
              <Section title="Diferencias" flush>
                <div className="grid grid-cols-1 gap-3 px-3 pb-3 sm:grid-cols-2 sm:px-4">
                  <SelectField<string>
                    label="Mostrar"
                    options={{ all: 'Todas', ...Object.fromEntries(labels) }}
                    value={filters.kind ?? 'all'}
                    onChange={(chosen) =>
                      setFilters({ ...filters, kind: kinds.find(({ kind }) => kind === chosen)?.kind, page: 1 })
                    }
                  />
                  <InputField
                    label="Buscar"
                    type="search"
                    maxLength={200}
                    placeholder="Folio, RUT, nombre o monto"
                    onChange={({ target }) => setFilters({ ...filters, search: target.value, page: 1 })}
                  />
                </div>
                <ul aria-label="Diferencias" className="divide-y border-t text-[13px]">
                  {shown.differences.map((each) => (
                    <Difference
                      key={[each.booked, each.registered].map((one) => `${one?.file} ${one?.line}`).join()}
                      {...each}
                    />
                  ))}
                  {shown.found === 0 && (
                    <li className="caption p-3 sm:px-4">Ninguna diferencia coincide con la búsqueda.</li>
                  )}
                </ul>
                <Pagination
                  page={filters.page}
                  pageSize={shown.pageSize}
                  total={shown.found}
                  onPageChange={(page) => setFilters({ ...filters, page })}
                />
              </Section>
            )}
          </>
        );
      }}
    </Loaded>
  );
}

function Books({ subject }: { subject: RiskSubject }) {
  const [params, setParams] = useSearchParams();
  return (
    <Loaded resource={useResource('listOwnBooks', { params: { id: subject.id } })} what="los libros">
      {({ books }) => {
        const asked = books.filter(({ period }) => period === params.get('mes'));
        const book =
          asked.find(({ side }) => side === params.get('libro')) ??
          asked[0] ??
          books.find(({ hasRegister }) => hasRegister) ??
          books[0];
        return (
          <>
            {book && books.length > 1 && (
              <div className="sm:max-w-xs">
                <SelectField
                  label="Libro"
                  options={Object.fromEntries(books.map((each) => [keyOf(each), titleOf(each)]))}
                  value={keyOf(book)}
                  onChange={(key) => {
                    const { side, period } = books.find((each) => keyOf(each) === key) ?? book;
                    setParams({ mes: period, libro: side }, { replace: true });
                  }}
                />
              </div>
            )}
            {book?.hasRegister ? (
              <Comparison key={keyOf(book)} id={subject.id} book={book} />
            ) : (
              <EmptyCard
                icon={faBook}
                title={book ? `${titleOf(book)}: falta el registro del SII` : 'Aún no hay un libro que comparar'}
              >
                {book
                  ? 'Mientras no lo subas o sincronices, las cifras de ese mes salen del libro.'
                  : 'Sube el libro de compras o de ventas de su programa contable. No reemplaza al registro del SII: se compara con él.'}
              </EmptyCard>
            )}
            <DataCard subject={subject} />
          </>
        );
      }}
    </Loaded>
  );
}

export default function BooksScreen() {
  return (
    <SubjectPage nested>
      {(subject) => (
        <>
          <PageHeader title="Libro y registro" note={subject.name} />
          <Books subject={subject} />
        </>
      )}
    </SubjectPage>
  );
}
