import { expect, test } from 'vitest';
import { buildParameters } from '../../server/tax/index.ts';
import { answerDeadline } from '../../server/tax/notices/answer-deadline.ts';
import { namedAct } from '../../server/tax/notices/named-act.ts';

test.each([
  ['citacion', '2026-11-10', '2026-12-10'],
  ['citacion', '2026-12-01', '2027-01-04'], // a holiday, then a weekend
  ['citacion', '2025-03-31', '2025-04-30'],
  ['citacion', '2026-01-31', '2026-03-02'], // February ends on a Saturday
  ['resolucion', '2026-12-01', '2027-03-19'],
  ['liquidacion', '2026-12-01', '2027-03-19'], // fifteen weeks of six days, and three holidays
  ['giro', '2026-12-01', '2027-03-19'],
  ['letter', '2026-12-01', null],
])('a %s of %s is due on %s', (kind, date, dueOn) => {
  expect(answerDeadline(kind, date, buildParameters())).toBe(dueOn);
});

test.each([
  ['Notificación de CITACIÓN N° 12', 'citacion'],
  ['Liquidaciones N° 4 a 9', 'liquidacion'],
  ['Emisión de giro F21', 'giro'],
  ['Resolución Ex. N° 88', 'resolucion'],
  ['CITACIÃ“N N° 3', 'citacion'],
  ['Liquidaci\ufffdn 12', 'liquidacion'],
  ['RESOLUCI?N 4', 'resolucion'],
  ['Aviso de tÃ©rmino de giro', null],
  ['Liquidaci&oacute;n de factura', null],
  ['Actualiza tu giro', null],
  ['Invitación a una capacitación', null],
  ['Aviso de término de giro', null],
  ['Nuevo formato de la liquidación-factura', null],
])('«%s» names %s', (text, act) => {
  expect(namedAct(text)).toBe(act);
});
