import { dayFirst, json } from './answers.ts';
import type { Answer, World } from './model.ts';

const ROUTINE_ALERT = { grupo: '025', grave: 'N', texto: 'Recomendación General', fechaActivacion: 'N' };

export const captchaSetting = ({ switches }: World): Answer =>
  json({ enable: switches.publicCaptcha === 'on', key: 'k' });

function supplierName({ taxpayers }: World, rut: string) {
  const purchases = [...taxpayers.values()].flatMap(({ months }) => months.flatMap(({ books }) => books.purchases));
  return purchases.find((document) => document.rut === rut)?.name;
}

export function situation(world: World, { rut: body, dv, reToken }): Answer {
  if (world.switches.publicCaptcha !== 'off' || reToken !== ' ') return json({ captchaInvalido: true });
  const rut = `${body}-${dv}`;
  const taxpayer = world.taxpayers.get(rut);
  const name = taxpayer?.name ?? supplierName(world, rut);
  const { unknownRut } = world.switches;
  const start = taxpayer ? taxpayer.start : name && '2009-03-02';
  return json({
    nombre: name ?? (unknownRut === 'masked' ? '**' : undefined),
    registrado: Boolean(name) || unknownRut !== 'unregistered',
    captchaInvalido: false,
    inicioActividades: Boolean(start),
    fechaInicioActividades: start ? dayFirst(start, '-') : null,
    conTegi: false,
    girosNegocio: name ? [{ codigo: '466302', descripcion: 'VENTA AL POR MAYOR DE MATERIALES DE CONSTRUCCION' }] : [],
    alertaTablas: [{ alertas: [ROUTINE_ALERT] }],
    ...world.switches.situations[rut],
  });
}

export const indicator = ({ switches }: World, name: string, year: string): Answer =>
  json({ codigo: name, serie: (switches.indicators[name] ?? []).filter(({ fecha }) => fecha.startsWith(year)) });
