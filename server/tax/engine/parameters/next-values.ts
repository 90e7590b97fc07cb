import type { NextValue, ParameterTable } from '../../../../lib/contracts/parameters.ts';
import { addMonths, formatPeriod, formatSemester, type Period } from '../../../../lib/domain/period.ts';

const SII_TABLES = 'https://www.sii.cl/valores_y_fechas';

/** The INE publishes a month's IPC by about the 8th of the next, and the UTM and the UF follow from it. */
const tenthOf = (month: Period) => `${month}-10`;

/** By the last key that the table has. A rate of IVA holds until a law changes it. */
export const NEXT_VALUES: Record<ParameterTable, ((lastKey: string) => NextValue) | null> = {
  utm(last) {
    const month = addMonths(last, 1);
    return {
      label: formatPeriod(month),
      publishedBy: tenthOf(last),
      neededOn: `${month}-01`,
      publisher: 'el SII, en Valores y fechas',
      url: `${SII_TABLES}/utm/utm${month.slice(0, 4)}.htm`,
    };
  },
  ipc: (last) => ({
    label: formatPeriod(addMonths(last, 1)),
    publishedBy: tenthOf(addMonths(last, 2)),
    neededOn: `${addMonths(last, 3)}-01`,
    publisher: 'el Instituto Nacional de Estadísticas',
    url: 'https://www.ine.gob.cl',
    note: `Basta agregar la UTM de ${formatPeriod(addMonths(last, 3))}: Sereno deduce de ella el IPC.`,
  }),
  uf: (last) => ({
    label: formatPeriod(addMonths(last, 1)),
    publishedBy: tenthOf(addMonths(last, 1)),
    neededOn: `${addMonths(last, 2)}-01`,
    publisher: 'el Banco Central',
    url: 'https://www.bcentral.cl',
    note: 'Solo se muestra en el Resumen: ninguna evaluación la usa.',
  }),
  interest: (last) => ({
    label: formatSemester(addMonths(last, 6)),
    publishedBy: `${addMonths(last, 6)}-01`,
    neededOn: `${addMonths(last, 6)}-01`,
    publisher: 'el SII, en Valores y fechas',
    url: `${SII_TABLES}/otros_valores/tasa_interes_penal_diario.html`,
    note: 'Ninguna fuente en línea la trae: se agrega a mano, dos veces al año.',
  }),
  holidays(last) {
    const year = Number(last.slice(0, 4)) + 1;
    return {
      label: `el año ${year}`,
      publishedBy: `${year}-01-01`,
      neededOn: `${year}-01-01`,
      publisher: 'el Diario Oficial',
      url: 'https://www.diariooficial.interior.gob.cl',
    };
  },
  'vat-rate': null,
};
