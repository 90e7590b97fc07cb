import type { CompanyChart, CompanyStatistics, Unavailable } from '../../../lib/contracts/dashboard.ts';
import { formatCount, formatInteger } from '../../../lib/domain/pesos.ts';
import { type Segment, segmentOfSalesBand } from '../../../lib/domain/taxpayer-profile.ts';
import type { Db } from '../../infra/database/database.ts';
import {
  type ImportedList,
  LIST_TITLES,
  listedCompany,
  registryState,
  type SubjectRow,
  statisticsOf,
} from '../clients/index.ts';

/** The SII's limits of bands 2 to 12, in UF of yearly sales. Band 1 has no information, and 13 no limit. */
const BAND_LIMITS_UF = [200, 600, 2400, 5000, 10_000, 25_000, 50_000, 100_000, 200_000, 600_000, 1_000_000];
const FIRST_BAND = 2;

const SALES_BANDS = [
  ...BAND_LIMITS_UF.map((limit) => `Hasta ${formatInteger(limit)} UF`),
  `Más de ${formatInteger(Math.max(...BAND_LIMITS_UF))} UF`,
].map((label, index) => ({
  label,
  salesBand: FIRST_BAND + index,
  segment: segmentOfSalesBand(FIRST_BAND + index) as Segment,
}));

const unavailable = (reason: string): Unavailable => ({ available: false, reason });

const notImported = (list: string): Unavailable =>
  unavailable(
    `No se ha importado ${list} del SII. Quien administra Sereno puede cargarla con «sereno registry import».`,
  );

const NO_COMPANY_LIST = notImported('la nómina de empresas (PUB_EMPRESAS_PJ)');

export const NO_LIST_OF_INDIVIDUALS = unavailable(
  'El SII no publica nóminas de personas naturales, así que no hay con quién compararlas.',
);

const sourceOf = ({ list, year, importedAt }: ImportedList) => ({
  available: true as const,
  source: year ? `${LIST_TITLES[list]}, año comercial ${year}` : LIST_TITLES[list],
  importedAt: importedAt.toISOString(),
});

/** The client's activity and sales band, and how many active companies of that activity each band holds. */
async function placeOf(db: Db, subject: SubjectRow) {
  if (subject.sample) return unavailable('Los contribuyentes de ejemplo son inventados: no figuran en las nóminas.');
  if (subject.riskSubjectType === 'individual') return NO_LIST_OF_INDIVIDUALS;
  const statistics = await statisticsOf(db, 'companies');
  if (!statistics) return NO_COMPANY_LIST;
  const company = await listedCompany(db, subject.rut);
  if (!company) return unavailable('Este contribuyente no figura en la nómina de empresas importada.');
  if (company.endOfActivities) return unavailable('En la nómina de empresas figura con término de giro.');
  const { activity, salesBand } = company;
  const segment = segmentOfSalesBand(salesBand);
  const bands = activity ? statistics.byActivity[activity] : undefined;
  if (!activity || !bands || !segment) return unavailable('La nómina no informa su actividad o su tramo de ventas.');
  return { available: true as const, activity, salesBand, segment, bands };
}

async function peersOf(db: Db, subject: SubjectRow) {
  const place = await placeOf(db, subject);
  if (!place.available) return place;
  const { bands, ...own } = place;
  const total = (from: number, to?: number) => bands.slice(from, to).reduce((sum, count) => sum + count, 0);
  const companies = total(FIRST_BAND);
  const [smaller, larger] = [total(FIRST_BAND, own.salesBand), total(own.salesBand + 1)];
  const summary =
    `Su actividad tiene ${formatCount(companies, 'empresa vigente', 'empresas vigentes')} con ventas informadas: ` +
    `${formatInteger(smaller)} en un tramo menor que el suyo y ${formatInteger(larger)} en uno mayor.`;
  return { ...own, companies, smaller, alike: companies - smaller - larger, larger, summary };
}

export async function companyStatistics(db: Db, subject: SubjectRow | null): Promise<CompanyStatistics> {
  const { names, companies } = await registryState(db);
  const list = names ?? companies;
  const statistics = list && (await statisticsOf(db, list.list));
  if (!list || !statistics) return notImported('ninguna nómina');
  const { active, closed } = statistics;
  return {
    ...sourceOf(list),
    companies: active + closed,
    active,
    closed,
    peers: subject && (await peersOf(db, subject)),
  };
}

export async function companyChart(db: Db, subject: SubjectRow | null): Promise<CompanyChart> {
  const { companies: list } = await registryState(db);
  if (!list) return NO_COMPANY_LIST;
  const place = subject && (await placeOf(db, subject));
  if (place && !place.available) return place;
  const counts = place?.bands ?? (await statisticsOf(db, 'companies'))?.bySalesBand ?? [];
  const data = SALES_BANDS.map((band) => ({
    ...band,
    companies: counts[band.salesBand] ?? 0,
    own: band.salesBand === place?.salesBand,
  }));
  return { ...sourceOf(list), type: 'bars', activity: place?.activity ?? null, data };
}
