import { type Rut, rutFromBody } from '../../../lib/domain/rut.ts';
import { cyclic, type Random } from './random.ts';

export interface Company {
  rut: Rut;
  name: string;
  /** The last folio that it issued. */
  folio: number;
}

const TRADES = [
  'Comercial',
  'Transportes',
  'Envases',
  'Ferretería',
  'Servicios',
  'Importadora',
  'Ingeniería',
  'Frigorífico',
  'Maderas',
  'Suministros',
  'Logística',
];

const PLACES = [
  'Los Peumos',
  'Río Manso',
  'Alto Queñoa',
  'El Chañar',
  'Cerro Azul',
  'Las Pataguas',
  'Bahía Calma',
  'Piedra Lisa',
  'Tres Canelos',
  'El Tricahue',
  'Loma Verde',
  'Punta Chucao',
  'Valle Hondo',
];

const LEGAL_FORMS = ['SpA', 'Ltda.', 'S.A.'];

const RUT_SPACING = 37;

/** Companies with distinct RUTs from `firstBody` on. A valid RUT may belong to someone by chance. */
export function inventCompanies(random: Random, count: number, firstBody: number): Company[] {
  const offset = random.integer(0, 5000);
  return Array.from({ length: count }, (_, index) => {
    const number = offset + index;
    return {
      rut: rutFromBody(firstBody + number * RUT_SPACING),
      name: `${cyclic(TRADES, number)} ${cyclic(PLACES, number)} ${cyclic(LEGAL_FORMS, number)}`,
      folio: random.integer(2000, 90_000),
    };
  });
}
