export { type CompanyEntry, LIST_TITLES, type ListName } from './entries.ts';
export { listedCompany, listedNames, registryProfile, registryProfiles, supplierFacts } from './look-ups.ts';
export { publishList } from './publish.ts';
export { readLists } from './read-lists.ts';
export type { CompanyStatistics, NameStatistics } from './statistics.ts';
export { type ImportedList, type RegistryState, registryState, statisticsOf } from './store.ts';
