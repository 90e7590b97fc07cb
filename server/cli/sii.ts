import { readRut } from '../../lib/domain/rut.ts';
import { type CheckedStep, checkSii } from '../features/sii/index.ts';
import { today } from '../infra/clock.ts';
import { packageVersion } from '../infra/package-files.ts';
import { Refusal } from '../infra/refusal.ts';
import { readSettings } from '../infra/settings.ts';
import { askSecret } from './ask-secret.ts';
import { onStopSignal } from './stop-signals.ts';

const OUTCOMES: Record<CheckedStep['outcome'], string> = {
  ok: 'bien',
  empty: 'sin datos',
  failed: 'FALLÓ',
  skipped: 'omitido',
};

export async function run(typedRut: string): Promise<void> {
  const reading = readRut(typedRut);
  if (!reading.ok) throw new Refusal(400, 'bad-rut', reading.message);
  const settings = readSettings();
  if (settings.sources === 'off')
    throw new Refusal(400, 'sources-off', 'SERENO_SOURCES está en «off», así que no se consulta al SII.');
  const clave = await askSecret('Clave tributaria (se prueba una sola vez y no se guarda):');
  if (!clave)
    throw new Refusal(
      400,
      'no-clave',
      'No se recibió la clave. Escríbela al pedirla, o pásala por la entrada estándar.',
    );

  const target = settings.sources && settings.sources !== 'live' ? 'un simulador' : 'sii.cl';
  console.log(`Sereno ${packageVersion()}, Node ${process.version}, contra ${target}, ${today()}\n`);
  // An interrupted check still logs out.
  const stop = new AbortController();
  onStopSignal(() => stop.abort());
  try {
    await checkSii(settings, { rut: reading.rut, clave }, stop.signal, ({ step, outcome, note }) => {
      console.log(`${step.padEnd(25)}${OUTCOMES[outcome].padEnd(11)}${note}`.trimEnd());
      if (outcome === 'failed') process.exitCode = 1;
    });
  } catch (error) {
    if (stop.signal.aborted) throw new Refusal(400, 'interrupted', 'Prueba interrumpida.');
    throw error;
  }
  console.log('\nEste informe no contiene RUT, nombres, montos ni la clave: puedes enviárnoslo tal cual.');
}
