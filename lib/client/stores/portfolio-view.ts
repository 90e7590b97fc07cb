import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import type { SubjectSort, SubjectView } from '../../contracts/risk-subject.ts';
import type { RiskLevel } from '../../domain/risk-level.ts';
import type { Segment, SubjectType } from '../../domain/taxpayer-profile.ts';
import { persistedAs, STORAGE_KEYS } from '../storage.ts';

export interface PortfolioFilters {
  riskSubjectType: SubjectType | '';
  segmentation: Segment[];
  startDate: string;
  endDate: string;
  levels: RiskLevel[];
  /** Whole pesos, as digits. */
  minExposure: string;
  view: SubjectView | '';
  sample: 'true' | 'false' | '';
  /** Resumen and Cierre follow it too, so that a count on one screen opens the same clients on another. */
  owner: 'me' | 'none' | '';
}

export interface PortfolioView {
  page: number;
  limit: number;
  sortBy: SubjectSort;
  order: 'asc' | 'desc';
  searchString: string;
  filters: PortfolioFilters;
}

export const NO_FILTERS: PortfolioFilters = {
  riskSubjectType: '',
  segmentation: [],
  startDate: '',
  endDate: '',
  levels: [],
  minExposure: '',
  view: '',
  sample: '',
  owner: '',
};

export const usePortfolioView = create<PortfolioView>()(
  persist(
    (): PortfolioView => ({ page: 1, limit: 15, sortBy: 'name', order: 'asc', searchString: '', filters: NO_FILTERS }),
    persistedAs(STORAGE_KEYS.portfolioView),
  ),
);

/** Any change but the page's own goes back to the first page. */
export const changeView = (change: Partial<PortfolioView>): void =>
  void usePortfolioView.setState({ page: 1, ...change });

export const changeFilters = (change: Partial<PortfolioFilters>): void =>
  changeView({ filters: { ...usePortfolioView.getState().filters, ...change } });

export const showOnly = (filters: Partial<PortfolioFilters> = {}): void =>
  changeView({ searchString: '', filters: { ...NO_FILTERS, ...filters } });

export const countFilters = (filters: PortfolioFilters): number =>
  Object.values(filters).filter((value) => value?.length > 0).length;

export const useOwnerFilter = () => usePortfolioView((view) => view.filters.owner);
