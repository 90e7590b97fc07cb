import { faMagnifyingGlass, faSliders } from '@fortawesome/free-solid-svg-icons';
import { useState } from 'react';
import { OwnerFilter } from '@/components/owners/owner-filter';
import { Button } from '@/components/ui/button';
import { Icon } from '@/components/ui/icon';
import { Input } from '@/components/ui/input';
import { changeView, usePortfolioView } from '@/lib/client/stores/portfolio-view';
import type { SubjectList } from '@/lib/contracts/risk-subject';
import { ActiveFilters } from './active-filters';
import { FilterPanel } from './filter-panel';

export function SearchBar({ list, hasSamples }: { list: SubjectList | undefined; hasSamples: boolean }) {
  const searchString = usePortfolioView((view) => view.searchString);
  const [filtering, setFiltering] = useState(false);
  return (
    <div className="grid grid-cols-1 gap-3 border-b p-3 sm:px-4">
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
        <div className="max-sm:w-full">
          <OwnerFilter />
        </div>
      </div>
      {filtering && <FilterPanel list={list} hasSamples={hasSamples} />}
      <ActiveFilters />
    </div>
  );
}
