import { periodOf } from '../../../../lib/domain/calendar-date.ts';
import { addMonths } from '../../../../lib/domain/period.ts';
import type { Rut } from '../../../../lib/domain/rut.ts';
import { SLOT_NAMES, type Slot } from '../../../../lib/domain/sii-slots.ts';
import { asksUsToStop, orFailure, SiiFailure } from '../../../../lib/sii/failure.ts';
import { localPace } from '../../../../lib/sii/limit.ts';
import { readAnnotations, readProfile } from '../../../../lib/sii/profile.ts';
import { type RegisterReading, readAuthorisedBodies } from '../../../../lib/sii/rcv.ts';
import { LoginRefused, withSession } from '../../../../lib/sii/session.ts';
import { isLookUpOpen, readSituation } from '../../../../lib/sii/situation.ts';
import { readSlot, slotLabel } from '../../../../lib/sii/slots.ts';
import { connectSii, type Sii } from '../../../../lib/sii/transport.ts';
import { today } from '../../../infra/clock.ts';
import { cookieSession, outboundFetch } from '../../../infra/outbound.ts';
import type { Settings } from '../../../infra/settings.ts';

/** How one step ended. It holds no name, RUT, amount or text of the SII's, so that it can be sent in a bug report. */
export interface CheckedStep {
  step: string;
  outcome: 'ok' | 'empty' | 'failed' | 'skipped';
  note: string;
}

type Finding = Omit<CheckedStep, 'step'>;
type Step = (step: string, attempt: () => Promise<Finding>) => Promise<SiiFailure | null>;

const found = (any: unknown): Finding => ({ outcome: any ? 'ok' : 'empty', note: '' });

const failed = (message: string, hint: string): Finding => ({ outcome: 'failed', note: `${message} [${hint}]` });

async function checkSlot(sii: Sii, rut: Rut, slot: Slot): Promise<Finding> {
  // Two months back, the F29 is always past due.
  const month = { rut, period: addMonths(periodOf(today()), -2), open: false };
  const reading = await readSlot(sii, month, { slot, known: null });
  const { contentOf } = await import('./pack-readings.ts');
  const content = await contentOf(month, reading);
  if (content.failure) throw new SiiFailure(content.failure);
  const records = content.kind === 'records' ? content : null;
  if (records?.unconfirmed) throw new SiiFailure('unconfirmed-empty', 'data: null');
  if (
    records?.parts.some(
      (part) => ('returns' in part && part.returns.at(-1)?.doubt) || (part.kind === 'fees' && part.partial),
    )
  )
    return failed('Se descargó, pero lo leído no cuadra con sus totales.', 'doubt');
  // As with annotations, whether it has notices is personal.
  return {
    ...found(reading.kind === 'notices' || reading.fingerprint),
    note: reading.kind === 'register' ? routeOf(reading) : '',
  };
}

function routeOf({ files, documents }: RegisterReading): string {
  if (files.some(({ onlyType }) => onlyType)) return 'Por descarga diferida.';
  return files.length === 0 && documents.length > 0 ? 'Por tipo de documento: la llamada Export no respondió.' : '';
}

async function checkSession(sii: Sii, rut: Rut, step: Step): Promise<void> {
  const unconfirmed = await step('Mi SII', async () => {
    const absent = Object.entries(await readProfile(sii, rut))
      .filter(([field, value]) => value === null && !['endOfActivities', 'regime', 'category'].includes(field))
      .map(([field]) => field);
    return { outcome: 'ok', note: absent.length > 0 ? `[sin ${absent.join(', ')}]` : '' };
  });
  if (unconfirmed) return;
  const steps: Parameters<Step>[] = [
    // Whether it has annotations is personal: the report says only that they could be read.
    ['Anotaciones', async () => found(await readAnnotations(sii))],
    ['Empresas autorizadas', async () => found((await readAuthorisedBodies(sii)).length)],
    ...SLOT_NAMES.map((slot): Parameters<Step> => [slotLabel(slot), () => checkSlot(sii, rut, slot)]),
  ];
  for (const [name, attempt] of steps) {
    const failure = await step(name, attempt);
    if (failure && asksUsToStop(failure.kind)) return;
  }
}

/** Tries each call once, with one login, and stores nothing. */
export async function checkSii(
  { sources, siiPaceMs: paceMs }: Settings,
  { rut, clave }: { rut: Rut; clave: string },
  signal: AbortSignal,
  onStep: (step: CheckedStep) => void,
): Promise<void> {
  const link = { paceMs, inTurn: localPace(paceMs), signal };
  const step: Step = async (name, attempt) => {
    const result = await orFailure(attempt());
    const failure = result instanceof SiiFailure ? result : null;
    const finding = result instanceof SiiFailure ? failed(result.message, result.hint || result.kind) : result;
    onStep({ step: name, ...finding });
    return failure;
  };

  const anonymous = connectSii({ ...link, fetch: outboundFetch(sources), cookie: () => undefined });
  const lookUp = await step('Situación tributaria', async () =>
    (await isLookUpOpen(anonymous))
      ? found(await readSituation(anonymous, rut))
      : { outcome: 'skipped', note: 'El SII tiene activado su captcha.' },
  );
  if (lookUp?.kind === 'throttled') return;

  const session = cookieSession(sources);
  const sii = connectSii({ ...link, ...session });
  const login = { rut, clave, hasToken: () => Boolean(session.cookie('TOKEN')) };
  const signedIn = () => {
    onStep({ step: 'Ingreso', ...found(true) });
    return checkSession(sii, rut, step);
  };
  const signedOut = (answered: boolean) =>
    onStep({ step: 'Cierre de sesión', ...(answered ? found(true) : failed('El SII no respondió.', 'logout')) });
  try {
    await withSession(sii, login, signedIn, signedOut);
  } catch (error) {
    if (error instanceof SiiFailure) onStep({ step: 'Ingreso', ...failed(error.message, error.hint || error.kind) });
    else if (error instanceof LoginRefused) onStep({ step: 'Ingreso', ...failed(error.message, error.error.hint) });
    else throw error;
  }
}
