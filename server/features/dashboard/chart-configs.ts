import type { ChartConfig } from '../../../lib/contracts/dashboard.ts';
import { notFound } from '../../infra/refusal.ts';

export const PORTFOLIO_SERIES = [
  { key: 'exposure', name: 'Exposición determinada', unit: 'pesos' },
  { key: 'contingent', name: 'Exposición contingente', unit: 'pesos' },
  { key: 'risk', name: 'Puntaje de riesgo promedio', unit: 'score' },
  { key: 'assessed', name: 'Contribuyentes con nivel conocido', unit: 'count' },
] as const;

const CONFIGS: ChartConfig[] = [
  {
    key: 'portfolio',
    type: 'lines',
    title: 'Evolución de la cartera',
    description: 'Lo que se sabía al cierre de cada mes, con la última evaluación de cada contribuyente.',
    series: [...PORTFOLIO_SERIES],
  },
  {
    key: 'sii/companies',
    type: 'bars',
    title: 'Empresas por tramo de ventas',
    description: 'Personas jurídicas vigentes, según la nómina de empresas del SII.',
    series: [{ key: 'companies', name: 'Empresas', unit: 'count' }],
  },
];

/** `sii_companies`, as the statistics route spells it, is the same key. */
export function chartConfigOf(key: string): ChartConfig {
  const config = CONFIGS.find((known) => known.key === key.replace(/[_-]/, '/'));
  if (!config) throw notFound(`No existe ese gráfico. Usa ${CONFIGS.map((known) => known.key).join(' o ')}.`);
  return config;
}
