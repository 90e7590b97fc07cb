import { faMagnifyingGlass, faSliders, faXmark } from '@fortawesome/free-solid-svg-icons';
import { useState } from 'react';
import { OwnerFilter } from '@/components/owners/owner-filter';
import { Button } from '@/components/ui/button';
import { Icon } from '@/components/ui/icon';
import { Input } from '@/components/ui/input';
import {
  changeFilters,
  changeView,
  NO_FILTERS,
  type PortfolioFilters,
  usePortfolioView,
} from '@/lib/client/stores/portfolio-view';
import type { SubjectList } from '@/lib/contracts/risk-subject';
import { formatDate } from '@/lib/domain/calendar-date';
import { formatPesos } from '@/lib/domain/pesos';
import { LEVEL_LABELS } from '@/lib/domain/risk-level';
import { VIEW_LABELS } from '@/lib/domain/subject-views';
import { SEGMENT_LABELS, SUBJECT_TYPE_LABELS } from '@/lib/domain/taxpayer-profile';
import { FilterPanel } from './filter-panel';
import { ORIGIN_LABELS } from './portfolio-labels';

const describe = (filters: PortfolioFilters): [keyof PortfolioFilters, string][] => [
  ['view', filters.view && VIEW_LABELS[filters.view]],
  ['levels', filters.levels.map((level) => LEVEL_LABELS[level]).join(', ')],
  ['minExposure', filters.minExposure && `Desde ${formatPesos(Number(filters.minExposure))}`],
  ['riskSubjectType', filters.riskSubjectType && SUBJECT_TYPE_LABELS[filters.riskSubjectType]],
  ['segmentation', filters.segmentation.map((segment) => SEGMENT_LABELS[segment]).join(', ')],
  ['startDate', filters.startDate && `Alta desde el ${formatDate(filters.startDate)}`],
  ['endDate', filters.endDate && `Alta hasta el ${formatDate(filters.endDate)}`],
  ['sample', filters.sample && ORIGIN_LABELS[filters.sample]],
];

/** Filters are kept across visits, so those in force always show. */
function ActiveFilters() {
  const active = describe(usePortfolioView((view) => view.filters)).filter(([, label]) => label);
  if (active.length === 0) return null;
  return (
    <div className="flex flex-wrap items-center gap-1.5 text-xs">
      {active.map(([name, label]) => (
        <button
          key={name}
          type="button"
          aria-label={`Quitar filtro: ${label}`}
          onClick={() => changeFilters({ [name]: NO_FILTERS[name] })}
          className="flex min-h-7 items-center gap-1.5 rounded-full bg-accent px-2.5 text-left font-medium text-primary"
        >
          {label}
          <Icon icon={faXmark} />
        </button>
      ))}
      {active.length > 1 && (
        <button type="button" className="link ml-1" onClick={() => changeFilters(NO_FILTERS)}>
          Quitar todos
        </button>
      )}
    </div>
  );
}

interface SearchBarProps {
  list: SubjectList | undefined;
  /** How many it holds, in words. */
  count: string;
  hasSamples: boolean;
}

export function SearchBar({ list, count, hasSamples }: SearchBarProps) {
  const searchString = usePortfolioView((view) => view.searchString);
  const [filtering, setFiltering] = useState(false);
  return (
    <div className="grid grid-cols-1 gap-3 border-b px-3 py-2 sm:px-4 sm:py-3">
      <div className="flex flex-wrap items-center gap-2">
        <div className="relative flex-1 md:max-w-sm">
          <Icon icon={faMagnifyingGlass} className="absolute top-3 left-2.5 text-xs text-muted-foreground" />
          <Input
            type="search"
            aria-label="Buscar en la cartera"
            placeholder="Buscar nombre o RUT"
            maxLength={200}
            value={searchString}
            onChange={(event) => changeView({ searchString: event.target.value })}
            className="pl-8"
          />
        </div>
        <Button
          variant={filtering ? 'secondary' : 'outline'}
          icon={faSliders}
          aria-expanded={filtering}
          onClick={() => setFiltering(!filtering)}
        >
          Filtros
        </Button>
        <div className="flex items-center justify-between gap-3 max-sm:w-full sm:flex-1">
          <OwnerFilter />
          <p className="caption">{count}</p>
        </div>
      </div>
      {filtering && <FilterPanel list={list} hasSamples={hasSamples} />}
      <ActiveFilters />
    </div>
  );
}
