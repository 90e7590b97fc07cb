import type { TickedStep } from '../../../../lib/domain/closing-steps.ts';
import type { Regime, Segment } from '../../../../lib/domain/taxpayer-profile.ts';
import type { Fault, TaxpayerRecipe } from '../../../tax/invented/index.ts';

export interface Story
  extends Pick<TaxpayerRecipe, 'months' | 'documentsPerMonth' | 'receipts' | 'faultShare' | 'trades'> {
  name: string;
  rutBody: number;
  segment: Segment;
  activityType: string;
  primaryOffice: string;
  monthlySales: number;
  /** By how many months before the last whole one each fault happens. */
  faults?: Partial<Record<Fault, number[] | 'always'>>;
  /** What is known of last month's F29. Filed by default; a pending one is unknown once it is due. */
  dueF29?: 'pending' | 'unknown';
  /** Last month's purchases have not come in. */
  lacksPurchases?: true;
  /** The last step of last month's close that somebody ticked. */
  ticked?: TickedStep;
  regime?: Regime;
  /** With it, its months start in January of the last year that was declared, and it has that F22. */
  yearlyWages?: number;
}

const MILLION = 1_000_000;

/** Every name is invented. A valid RUT may belong to someone by chance. */
export const STORIES: Story[] = [
  {
    name: 'Minera Cerro Tamarugo S.A.',
    rutBody: 76_950_110,
    regime: 'general',
    segment: 'large',
    activityType: 'Extracción y procesamiento de cobre',
    primaryOffice: 'Antofagasta',
    monthlySales: 38_000 * MILLION,
    documentsPerMonth: 240,
    receipts: false,
    trades: ['exporter', 'employer'],
    faultShare: 0.14,
    faults: { 'sales-left-out': [8], 'credit-overclaimed': [3], 'stale-credit': [5] },
    dueF29: 'pending',
  },
  {
    name: 'Constructora Peumo Alto SpA',
    rutBody: 76_950_227,
    regime: 'pro-pyme',
    segment: 'medium',
    activityType: 'Construcción de edificios para uso residencial',
    primaryOffice: 'Santiago Oriente',
    monthlySales: 190 * MILLION,
    documentsPerMonth: 70,
    receipts: false,
    faultShare: 0.16,
    faults: { 'sales-left-out': [2, 3, 7], 'repeated-invoice': [5], 'late-credit-note': [1], 'folio-gaps': [3] },
  },
  {
    name: 'Transportes Huemul Austral Ltda.',
    rutBody: 76_950_334,
    regime: 'presumed-income',
    segment: 'small',
    activityType: 'Transporte de carga por carretera',
    primaryOffice: 'Puerto Montt',
    monthlySales: 34 * MILLION,
    receipts: false,
    trades: ['haulier'],
    faults: { 'return-missing': [2, 3] },
    dueF29: 'pending',
  },
  {
    name: 'Viña Loma del Ñandú S.A.',
    rutBody: 76_950_441,
    regime: 'general',
    segment: 'medium',
    activityType: 'Elaboración de vinos',
    primaryOffice: 'Talca',
    monthlySales: 120 * MILLION,
    documentsPerMonth: 50,
    trades: ['drinks'],
    faultShare: 0.09,
    faults: { 'ila-undeclared': [2], 'credit-overclaimed': [4], 'carry-forward-overstated': [9] },
    dueF29: 'unknown',
  },
  {
    name: 'Distribuidora Tres Faros SpA',
    rutBody: 76_950_558,
    regime: 'general',
    segment: 'small',
    activityType: 'Venta al por mayor de alimentos',
    primaryOffice: 'Valparaíso',
    monthlySales: 52 * MILLION,
    documentsPerMonth: 40,
    faultShare: 0.16,
    faults: { 'stale-credit': [2, 6], 'wrong-rate': [4] },
    dueF29: 'unknown',
    ticked: 'told',
  },
  {
    name: 'Sociedad Agrícola, Ganadera y Forestal Hermanos Quilodrán Echeverría y Compañía de Responsabilidad Limitada',
    rutBody: 76_950_665,
    regime: 'presumed-income',
    segment: 'small',
    activityType: 'Cultivo de frutas de pepita y de hueso',
    primaryOffice: 'Chillán',
    monthlySales: 21 * MILLION,
    faultShare: 0.1,
    faults: { arithmetic: [5], 'ppm-shortfall': [1, 2], 'filed-late': [9] },
    dueF29: 'unknown',
    ticked: 'reviewed',
  },
  {
    name: 'Maestranza Yunque Azul Ltda.',
    rutBody: 76_950_772,
    regime: 'pro-pyme',
    segment: 'small',
    activityType: 'Fabricación de productos metálicos para uso estructural',
    primaryOffice: 'Concepción',
    monthlySales: 27 * MILLION,
    receipts: false,
    trades: ['postponer'],
    faults: { concentration: 'always', 'folio-gaps': [4] },
  },
  {
    name: 'Café Niebla Lenta SpA',
    rutBody: 76_950_889,
    segment: 'micro',
    activityType: 'Restaurantes y servicio móvil de comidas',
    primaryOffice: 'Valdivia',
    monthlySales: 5 * MILLION,
    months: 4,
    faults: { 'return-not-given': 'always' },
  },
  {
    name: 'Panadería La Espiga de Greda Ltda.',
    rutBody: 76_950_996,
    regime: 'pro-pyme',
    yearlyWages: 42 * MILLION,
    segment: 'small',
    activityType: 'Elaboración de productos de panadería y pastelería',
    primaryOffice: 'Ñuñoa',
    monthlySales: 14 * MILLION,
    trades: ['bakery'],
    ticked: 'paid',
  },
  {
    name: 'Chincol Datos y Sistemas SpA',
    rutBody: 76_951_003,
    regime: 'pro-pyme-transparent',
    segment: 'small',
    activityType: 'Programación informática',
    primaryOffice: 'Providencia',
    monthlySales: 45 * MILLION,
    trades: ['foreign-services'],
    receipts: false,
    dueF29: 'pending',
    lacksPurchases: true,
  },
  {
    name: 'Laboratorio Óptico Cruz de Sal S.A.',
    rutBody: 76_951_119,
    regime: 'general',
    segment: 'medium',
    activityType: 'Fabricación de instrumentos ópticos',
    primaryOffice: 'La Serena',
    monthlySales: 96 * MILLION,
    trades: ['importer'],
    documentsPerMonth: 40,
    ticked: 'paid',
  },
  {
    name: 'Eloísa Maitén Arrayán Quilaco',
    rutBody: 39_950_226,
    regime: 'pro-pyme',
    segment: 'person',
    activityType: 'Venta al por menor de artículos de ferretería',
    primaryOffice: 'Temuco',
    monthlySales: 4 * MILLION,
    months: 8,
    ticked: 'paid',
  },
];
