import { expect, test } from 'vitest';
import { isLookUpOpen, readSituation } from '../../lib/sii/situation.ts';
import { simulatorForTests } from '../sii-simulator/for-tests.ts';

const { simulator, connect } = simulatorForTests();
const taxpayer = simulator.add({ seed: 3 });
const lookUp = (rut = taxpayer.rut) => readSituation(connect().sii, rut);

test('gives the name, start and activities, and ignores the routine alert', async () => {
  expect(await lookUp()).toMatchObject({
    name: taxpayer.name,
    startOfActivities: taxpayer.start,
    closed: false,
    activities: [{ code: 466302 }],
    graveAlerts: [],
  });
});

test('gives the closure with its date, and grave alerts as text', async () => {
  const alertas = [
    { grupo: '021', grave: 'N', texto: 'Término de giro persona jurídica', fechaActivacion: '15-03-2025' },
    { grupo: '077', grave: 'S', texto: 'No ubicado', motivo: '<p>Sin <b>domicilio</b></p>', fechaActivacion: 'N' },
  ];
  simulator.switches.situations[taxpayer.rut] = { conTegi: true, alertaTablas: [{ alertas }] };
  expect(await lookUp()).toMatchObject({
    closed: true,
    endOfActivities: '2025-03-15',
    graveAlerts: ['No ubicado: Sin domicilio'],
  });
});

test('a RUT that the SII does not know is nothing, though it says "registrado"', async () => {
  expect(await lookUp('76900101-8')).toBeNull();
});

test('a reply with no name is nothing only where it says that the RUT is not registered', async () => {
  simulator.switches.unknownRut = 'unregistered';
  expect(await lookUp('76900101-8')).toBeNull();
  simulator.switches.unknownRut = 'nameless';
  await expect(lookUp('76900101-8')).rejects.toMatchObject({ kind: 'unexpected' });
});

test('the look-up is open only when the SII says that its captcha is off', async () => {
  expect(await isLookUpOpen(connect().sii)).toBe(true);
  simulator.switches.publicCaptcha = 'on';
  expect(await isLookUpOpen(connect().sii)).toBe(false);
  simulator.switches.faults = [{ kind: 'empty-object' }];
  expect(await isLookUpOpen(connect().sii)).toBe(false);
});

test('a refusal is a captcha, and another shape is a failure', async () => {
  simulator.switches.publicCaptcha = 'refuses';
  await expect(lookUp()).rejects.toMatchObject({ kind: 'captcha' });
  simulator.switches.faults = [{ kind: 'empty-object' }];
  await expect(lookUp()).rejects.toMatchObject({ kind: 'unexpected' });
});
