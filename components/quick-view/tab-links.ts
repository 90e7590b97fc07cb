export const TABS = {
  hallazgos: 'Hallazgos',
  meses: 'Mes a mes',
  anual: 'El año',
  cobertura: 'Cobertura',
  tendencias: 'Tendencias',
  notificaciones: 'Notificaciones',
  actividad: 'Actividad',
  ficha: 'Ficha',
};

export const TABS_ANCHOR = 'detalle';

export const tabLink = (tab: keyof typeof TABS, anchor = TABS_ANCHOR): string => `?tab=${tab}#${anchor}`;
