/** By the `tab` that names each in the address. */
export const SECTIONS = {
  hallazgos: 'Hallazgos',
  datos: 'Datos',
  tendencias: 'Tendencias',
  notificaciones: 'Notificaciones',
  ficha: 'Ficha',
};

export type SectionName = keyof typeof SECTIONS;

export const SECTIONS_ANCHOR = 'secciones';

export const sectionLink = (section: SectionName, anchor = SECTIONS_ANCHOR): string => `?tab=${section}#${anchor}`;
