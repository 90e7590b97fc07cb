export const TABLE_LABELS = {
  utm: 'UTM',
  ipc: 'IPC',
  uf: 'UF',
  interest: 'interés penal',
  holidays: 'feriados',
  'vat-rate': 'tasa de IVA',
};
