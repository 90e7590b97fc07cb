import { faXmark } from '@fortawesome/free-solid-svg-icons';
import { Icon } from '@/components/ui/icon';
import { changeFilters, NO_FILTERS, type PortfolioFilters, usePortfolioView } from '@/lib/client/stores/portfolio-view';
import { formatDate } from '@/lib/domain/calendar-date';
import { formatPesos } from '@/lib/domain/pesos';
import { LEVEL_LABELS } from '@/lib/domain/risk-level';
import { SEGMENT_LABELS, SUBJECT_TYPE_LABELS } from '@/lib/domain/taxpayer-profile';
import { ORIGIN_LABELS, VIEW_LABELS } from './portfolio-labels';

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
export function ActiveFilters() {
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
