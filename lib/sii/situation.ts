import { z } from 'zod';
import type { CalendarDate } from '../domain/calendar-date.ts';
import type { Rut } from '../domain/rut.ts';
import { SiiFailure } from './failure.ts';
import { plainText } from './page-text.ts';
import { optionalDate, optionalFlag, optionalText, readJson, shaped } from './replies.ts';
import type { Sii } from './transport.ts';

/** A taxpayer's public situación tributaria. It is stored as JSON: add fields, and rename none. */
export interface Situation {
  /** Null where the SII masks it. */
  name: string | null;
  startOfActivities: CalendarDate | null;
  closed: boolean;
  /** The SII may say that it closed without saying when. */
  endOfActivities: CalendarDate | null;
  activities: { code: number; description: string | null }[];
  graveAlerts: string[];
}

const CLOSURE_GROUPS = [20, 21];
/** Added to every reply, so it says nothing of the taxpayer. */
const ROUTINE_GROUP = 25;

const alert = z.object({
  grupo: optionalText.transform(Number),
  grave: optionalFlag,
  texto: optionalText,
  motivo: optionalText,
  fechaActivacion: optionalDate,
});

const situation = z.object({
  nombre: z.string().nullable(),
  fechaInicioActividades: optionalDate,
  conTegi: optionalFlag,
  tiene8102: optionalFlag,
  fecha8102: optionalDate,
  girosNegocio: z.array(z.object({ codigo: optionalText, descripcion: optionalText })).nullish(),
  alertaTablas: z.array(z.object({ alertas: z.array(alert).nullish() })).nullish(),
});

/** The SII switches a captcha on and off here. Only its own word that it is off allows a look-up. */
export async function isLookUpOpen(sii: Sii): Promise<boolean> {
  const setting = z.object({ enable: z.unknown().optional() });
  return readJson(setting, await sii.ask({ name: 'captcha-setting' })).enable === false;
}

/** Null where the SII knows nothing of the RUT. */
export async function readSituation(sii: Sii, rut: Rut): Promise<Situation | null> {
  const reply = readJson(z.looseObject({}), await sii.ask({ name: 'situation', rut }));
  if (reply.captchaInvalido === true) throw new SiiFailure('captcha');
  // A reply with no name is of unknown shape, unless it also says that the RUT is not registered.
  if (reply.registrado === false && !reply.nombre) return null;
  const data = shaped(situation, reply);
  const alerts = (data.alertaTablas ?? [])
    .flatMap((table) => table.alertas ?? [])
    .filter(({ grupo }) => grupo !== ROUTINE_GROUP);
  const closure = alerts.find(({ grupo }) => CLOSURE_GROUPS.includes(grupo));
  const found: Situation = {
    name: plainText(data.nombre ?? '').replace(/^[*\s]+$/, '') || null,
    startOfActivities: data.fechaInicioActividades,
    closed: Boolean(data.conTegi || data.tiene8102 || closure),
    endOfActivities: closure?.fechaActivacion ?? (data.tiene8102 ? data.fecha8102 : null),
    activities: (data.girosNegocio ?? [])
      .map(({ codigo, descripcion }) => ({ code: Number(codigo), description: descripcion }))
      .filter(({ code }) => code > 0),
    graveAlerts: alerts
      .filter(({ grave }) => grave)
      .map(({ texto, motivo }) => plainText([texto, motivo].filter(Boolean).join(': ')) || 'Alerta grave'),
  };
  return found.name || found.startOfActivities || found.closed || found.graveAlerts.length > 0 ? found : null;
}
