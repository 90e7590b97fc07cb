import { InputField, SelectField } from '@/components/ui/field';
import { ToggleGroup } from '@/components/ui/toggle-group';
import { changeFilters, changeView, usePortfolioView } from '@/lib/client/stores/portfolio-view';
import type { SubjectList } from '@/lib/contracts/risk-subject';
import { isCalendarDate } from '@/lib/domain/calendar-date';
import { formatInteger } from '@/lib/domain/pesos';
import { LEVEL_LABELS } from '@/lib/domain/risk-level';
import { santiagoDate } from '@/lib/domain/santiago-time';
import { SORT_LABELS, VIEW_LABELS } from '@/lib/domain/subject-views';
import { SEGMENT_LABELS, SUBJECT_TYPE_LABELS } from '@/lib/domain/taxpayer-profile';
import { naturalOrder, ORIGIN_LABELS } from './portfolio-labels';

const toggled = <Value,>(values: Value[], value: Value) =>
  values.includes(value) ? values.filter((other) => other !== value) : [...values, value];

export function FilterPanel({ list, hasSamples }: { list: SubjectList | undefined; hasSamples: boolean }) {
  const { filters, sortBy, order } = usePortfolioView();
  const selectField = (label: string, name: 'view' | 'riskSubjectType' | 'sample', labels: Record<string, string>) => (
    <SelectField<string>
      label={label}
      options={{ '': 'Todos', ...labels }}
      value={filters[name]}
      onChange={(value) => changeFilters({ [name]: value })}
    />
  );
  const dateField = (label: string, name: 'startDate' | 'endDate') => (
    <InputField
      label={label}
      type="date"
      min={list?.earliestDate ? santiagoDate(list.earliestDate) : undefined}
      max={list?.latestDate ? santiagoDate(list.latestDate) : '9999-12-31'}
      value={filters[name]}
      onChange={({ target }) => changeFilters({ [name]: isCalendarDate(target.value) ? target.value : '' })}
    />
  );
  return (
    <div className="grid grid-cols-2 gap-3 md:grid-cols-4">
      <SelectField
        label="Ordenar por"
        options={SORT_LABELS}
        value={sortBy}
        onChange={(next) => changeView({ sortBy: next, order: naturalOrder(next) })}
      />
      <SelectField
        label="Sentido"
        options={{ asc: 'Ascendente', desc: 'Descendente' }}
        value={order}
        onChange={(next) => changeView({ order: next })}
      />
      {selectField('Situación', 'view', VIEW_LABELS)}
      {selectField('Tipo', 'riskSubjectType', SUBJECT_TYPE_LABELS)}
      {dateField('Alta desde', 'startDate')}
      {dateField('Alta hasta', 'endDate')}
      <InputField
        label="Exposición mínima"
        inputMode="numeric"
        placeholder="En pesos"
        value={filters.minExposure && formatInteger(Number(filters.minExposure))}
        onChange={({ target }) => changeFilters({ minExposure: target.value.replace(/\D/g, '').slice(0, 15) })}
      />
      {hasSamples && selectField('Origen', 'sample', ORIGIN_LABELS)}
      <div className="col-span-full flex flex-wrap gap-x-8 gap-y-3">
        <ToggleGroup
          label="Nivel"
          options={LEVEL_LABELS}
          pressed={filters.levels}
          onPress={(level) => changeFilters({ levels: toggled(filters.levels, level) })}
        />
        <ToggleGroup
          label="Segmento"
          options={SEGMENT_LABELS}
          pressed={filters.segmentation}
          onPress={(segment) => changeFilters({ segmentation: toggled(filters.segmentation, segment) })}
        />
      </div>
    </div>
  );
}
