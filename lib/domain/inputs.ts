/** What a rule can lack, and how to ask for it. */
export const INPUT_TITLES = {
  f29: 'Formulario 29: su PDF, la Carpeta Tributaria o una tabla de códigos',
  sales: 'Registro de ventas completo, descargado después del cierre del mes',
  purchases: 'Registro de compras completo, descargado después del cierre del mes',
  'sales-summary': 'Resumen de ventas, que trae las boletas y los comprobantes de pago',
  'itemised-sales':
    'Registro de ventas tal como lo entrega el SII, con sus códigos de impuesto: vuelve a cargarlo o a sincronizar',
  'itemised-purchases':
    'Registro de compras tal como lo entrega el SII, con sus códigos de impuesto: vuelve a cargarlo o a sincronizar',
  'sii-register': 'Registro completo del SII, para compararlo con el libro del contribuyente',
  'own-book': 'Libro del contribuyente sin filas ilegibles, para compararlo con el registro del SII',
  'f29-original': 'Formulario 29 original, con su fecha de presentación',
  'purchases-pending': 'Registro de compras pendientes',
  'cited-invoices': 'Ventas anteriores, con las facturas que citan las notas de crédito de estos meses',
  registry: 'Nómina de personas jurídicas del SII, o la situación tributaria de los proveedores',
  'supplier-status': 'Compras sincronizadas desde el SII, o la situación tributaria de los proveedores',
  'supplier-activities': 'Nómina de actividades económicas del SII, o la situación tributaria de los proveedores',
  'earlier-months': 'Ventas, compras y F29 de meses anteriores, para las señales que miran un año completo',
  fees: 'Informe mensual de boletas de honorarios recibidas, descargado después del cierre del mes',
  'fees-issued': 'Informe mensual de boletas de honorarios emitidas, descargado después del cierre del mes',
  category: 'Su categoría, en la ficha: quien solo emite boletas de honorarios no presenta el F29 todos los meses',
  payroll: 'Libro de Remuneraciones Electrónico, si tiene trabajadores',
  giros: 'Tabla de giros del SII, al día: cópiala de sii.cl y usa «Pegar giros»',
  annotations: 'Anotaciones del contribuyente: la Carpeta Tributaria o una sincronización con el SII',
  f22: 'Formulario 22, con su recuadro: su PDF, la Carpeta Tributaria o una tabla de códigos',
  'f22-observations': 'Observaciones del SII al F22: una sincronización con el SII',
  regime: 'Su régimen tributario, porque sus ventas superan un límite Pro Pyme',
  activity: 'Su categoría y su inicio de actividades, para saber si debía presentar el F22',
  utm: 'La UTM con que se reajusta el remanente, en Configuración',
};

export type Input = keyof typeof INPUT_TITLES;
