import { expect, test } from 'vitest';
import { simulatorForTests } from '../sii-simulator/for-tests.ts';
import { CAN_SIGNAL, runSereno, spawnSereno } from '../support/sereno-process.ts';

const { simulator } = simulatorForTests();
const taxpayer = simulator.add({ seed: 5 });
const env = () => ({ SERENO_SOURCES: simulator.origin, SERENO_SII_PACE_MS: '0' });
const check = (clave = taxpayer.clave) => runSereno(['sii', 'check', taxpayer.rut], env(), `${clave}\n`);

test('tries each call in one session, and reports nothing personal', async () => {
  const { status, stdout, stderr } = await check();
  expect(status).toBe(0);
  for (const step of [
    'Situación tributaria',
    'Ingreso',
    'Mi SII',
    'Anotaciones',
    'Ventas',
    'Compras',
    'F29',
    'Propuesta de F29',
    'Notificaciones y cartas',
    'Cierre de sesión',
  ])
    expect(stdout).toMatch(new RegExp(`^${step} +bien`, 'm'));
  for (const personal of [taxpayer.clave, taxpayer.name, 'ÑUÑOA', ...simulator.tokens])
    expect(stdout + stderr).not.toContain(personal);
  expect(stdout.replace(/^Sereno .*|F2[29]/g, '')).not.toMatch(/\d/);
  expect(simulator.calls('CAutInicio.cgi')).toHaveLength(1);
  expect(simulator.sessions.size).toBe(0);
});

test('names the fields of a reply that changed, and goes on', async () => {
  simulator.switches.exportCall = false;
  simulator.switches.faults = [{ call: 'getDetalleVenta', kind: 'renamed-fields' }];
  const { status, stdout } = await check();
  expect(status).toBe(1);
  expect(stdout).toMatch(/^Ventas +FALLÓ.*\[fields: detMntIVA\]$/m);
  expect(stdout).toMatch(/^F29 +bien/m);
});

test('sends a wrong clave once', async () => {
  const { status, stdout } = await check('equivocada');
  expect(status).toBe(1);
  expect(stdout).toMatch(/^Ingreso +FALLÓ.*no es correcta/m);
  expect(simulator.calls('CAutInicio.cgi')).toHaveLength(1);
});

test.runIf(CAN_SIGNAL)('logs out when interrupted', async () => {
  const command = spawnSereno(['sii', 'check', taxpayer.rut], env());
  simulator.switches.faults = [{ call: 'getResumen', kind: 'hang' }];
  simulator.switches.beforeAnswer = ({ call }) => call === 'getResumen' && command.child.kill('SIGINT');
  command.child.stdin.end(taxpayer.clave);
  expect((await command.exited).stderr).toContain('interrumpida');
  expect(simulator.sessions.size).toBe(0);
});

test.runIf(CAN_SIGNAL)('logs out when its terminal closes', async () => {
  const { child, exited } = spawnSereno(['sii', 'check', taxpayer.rut], env());
  simulator.switches.faults = [{ call: 'getResumen', kind: 'hang' }];
  simulator.switches.beforeAnswer = ({ call }) => {
    if (call !== 'getResumen') return;
    for (const stream of [child.stdout, child.stderr]) stream.destroy();
    child.kill('SIGHUP');
  };
  child.stdin.end(taxpayer.clave);
  await exited;
  expect([simulator.peakSessions, simulator.sessions.size]).toEqual([1, 0]);
});

test.each([
  ['a clave as an argument', [taxpayer.rut, 'secreta99'], {}, 'secreta99', /se pide aparte/],
  ['a wrong RUT', ['76900101-1'], {}, 'secreta99', /dígito verificador/],
  ['no clave', [taxpayer.rut], {}, '', /No se recibió la clave/],
  ['sources that are off', [taxpayer.rut], { SERENO_SOURCES: 'off' }, 'secreta99', /«off»/],
])('refuses %s, and contacts nothing', async (_, args, changes, input, message) => {
  const { status, stderr } = await runSereno(['sii', 'check', ...args], { ...env(), ...changes }, input);
  expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
  expect(stderr).not.toContain('secreta99');
  expect(simulator.log).toEqual([]);
});
