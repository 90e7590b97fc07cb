import type { Assessment, MissingInput } from '../contracts/assessment.ts';
import { unreadMonths } from '../contracts/known-exposure.ts';
import type { RiskSubject } from '../contracts/risk-subject.ts';
import type { Input } from '../domain/inputs.ts';
import { addMonths, formatPeriodShort, periodRange } from '../domain/period.ts';
import { briefPeriods, describeProvisional } from './figures.ts';
import { describeMonthsSince } from './standing-words.ts';

/** Something that a client's result lacks, with its way of getting it. */
export interface ThingToGet {
  title: string;
  /** Which months, or what happened. */
  detail: string;
  way: string;
  /** The place in Sereno that takes it, where it is no file. */
  typedIn?: 'clave' | 'profile' | 'parameters';
  /** Where the figures cannot be trusted without it: a few words to stand beside them. */
  warning?: string;
}

const FROM_THE_REGISTER = 'Sincroniza, o descárgalo del Registro de Compras y Ventas en sii.cl.';
const FROM_THE_RETURNS = 'Sincroniza, o descárgalo de «Consulta y seguimiento (F29 y F50)» en sii.cl.';

const WAYS: Partial<Record<string, string>> = {
  f29: FROM_THE_RETURNS,
  'f29-original': FROM_THE_RETURNS,
  sales: FROM_THE_REGISTER,
  purchases: FROM_THE_REGISTER,
  'sales-summary': FROM_THE_REGISTER,
  'purchases-pending': FROM_THE_REGISTER,
  'cited-invoices': FROM_THE_REGISTER,
  'earlier-months': 'Sincroniza, o sube los archivos de esos meses.',
  f22: 'Sincroniza, o descarga el formulario compacto en «Consultar estado de declaración», de Renta, en sii.cl.',
  'f22-observations': 'Sincroniza con su clave o con su sesión.',
  fees: 'Sincroniza, o descárgalo de «Boletas de honorarios electrónicas» en sii.cl.',
  payroll: 'Pídeselo al cliente, o descárgalo de Mi DT.',
  giros: 'Con la extensión, ábrela en sii.cl y pulsa «Guardar esta tabla».',
} satisfies Partial<Record<Input, string>>;

const SUPPLIERS = {
  title: 'La situación tributaria de sus proveedores',
  way: 'Quien administra Sereno enciende «Fuentes en línea», o importa las nóminas del SII.',
};

const NO_FILE: Partial<Record<string, Partial<ThingToGet>>> = {
  registry: SUPPLIERS,
  'supplier-status': SUPPLIERS,
  'supplier-activities': SUPPLIERS,
  utm: { way: 'Completar parámetros', typedIn: 'parameters' },
  regime: { way: 'Completar su ficha', typedIn: 'profile' },
  activity: { way: 'Completar su ficha', typedIn: 'profile' },
  category: { way: 'Completar su ficha', typedIn: 'profile' },
};

const NEEDED_TO_COMPARE = ['f29', 'sales', 'purchases'];

/** The registers and returns that months of the range lack. Earlier ones would only widen a few rules. */
export function lackingToCompare({ missing, coverage }: Assessment): MissingInput[] {
  const inRange = new Set(coverage.map(({ period }) => period));
  return missing
    .filter(({ input }) => NEEDED_TO_COMPARE.includes(input))
    .map((each) => ({ ...each, periods: each.periods.filter((period) => inRange.has(period)) }))
    .filter(({ periods }) => periods.length > 0 || inRange.size === 0);
}

function ofAssessment(assessment: Assessment): ThingToGet[] {
  const { missing, exposure } = assessment;
  const lacking = new Set(lackingToCompare(assessment).map(({ input }) => input));
  const files = missing.map(
    ({ input, title, periods }): ThingToGet => ({
      title,
      detail: briefPeriods(periods, 8),
      way: WAYS[input] ?? 'Sincroniza, o sube el archivo.',
      ...NO_FILE[input],
      ...(lacking.has(input) && { warning: 'Faltan registros o F29.' }),
    }),
  );
  const indicator: ThingToGet = {
    title: 'Un indicador oficial reciente',
    detail: describeProvisional(exposure),
    way: 'Completar parámetros',
    typedIn: 'parameters',
  };
  return [
    ...files.filter(({ warning }) => warning),
    ...(exposure.provisional ? [indicator] : []),
    ...files.filter(({ warning }) => !warning),
  ];
}

/** Everything that is missing, the most pressing first. */
export function thingsToGet(subject: RiskSubject, assessment: Assessment | undefined): ThingToGet[] {
  const { credentials, sourceFailure, covered } = subject;
  const things: ThingToGet[] = [];
  const unread = assessment && unreadMonths(assessment.sources);
  if (credentials.state === 'rejected' || credentials.state === 'unreadable')
    things.push({
      title: 'Una clave tributaria vigente',
      detail: credentials.message ?? '',
      way: 'Ingresar una nueva',
      typedIn: 'clave',
      warning: credentials.state === 'rejected' ? 'El SII rechazó su clave.' : 'Hay que reingresar su clave.',
    });
  else if (sourceFailure)
    things.push({
      title: 'Lo que quedó sin leer',
      detail: sourceFailure,
      way: 'Evalúa de nuevo, sincroniza o sube sus archivos.',
      warning: unread ?? 'Su lectura quedó incompleta.',
    });
  if (covered && covered.monthsSince > 0)
    things.push({
      title: 'Sus registros y F29 más recientes',
      detail: briefPeriods(periodRange(addMonths(covered.period, 1), addMonths(covered.period, covered.monthsSince))),
      way: 'Sincroniza, o descárgalos de sii.cl.',
      warning: `Sus datos llegan hasta ${formatPeriodShort(covered.period)}: ${describeMonthsSince(covered)}.`,
    });
  if (assessment) things.push(...ofAssessment(assessment));
  return things.filter((thing) => thing === things.find(({ title }) => title === thing.title));
}
