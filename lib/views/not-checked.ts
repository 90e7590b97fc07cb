import type { Assessment, BlindSpot, SourceReport, UncheckedAmount } from '../contracts/assessment.ts';
import type { ExpositionArea } from '../contracts/finding.ts';
import type { Area } from '../domain/finding-labels.ts';
import { formatInstant } from '../domain/santiago-time.ts';
import { briefPeriods } from './figures.ts';
import { pesosColumn, type RichCell, type Table, table } from './model.ts';

const TOPICS_BY_AREA: Partial<Record<Area, BlindSpot['topic']>> = {
  'debito-fiscal': 'receipts',
  'credito-fiscal': 'credits',
  'ppm-y-retenciones': 'withholdings',
  renta: 'income',
};

/** Noun phrases, which cover every unchecked amount. While there is one, no text may say that the records back the returns. */
export function notCheckedOf({ blindSpots, unchecked }: Assessment): string[] {
  const texts = blindSpots.map(({ text }) => text);
  return texts.length === 0 && unchecked.length > 0 ? ['lo declarado sin un registro que lo respalde'] : texts;
}

export function notCheckedSentence(assessment: Assessment): string | null {
  const items = notCheckedOf(assessment);
  return items.length > 0 ? `No se revisó: ${items.join('; ')}.` : null;
}

/** Some check of the area could not run, or it has a blind spot, so that finding nothing there proves nothing. */
export const hasGaps = (assessment: Assessment, area: Area): boolean =>
  assessment.checks.some((check) => check.area === area && check.outcome === 'missing-data') ||
  assessment.blindSpots.some(({ topic }) => topic === TOPICS_BY_AREA[area]);

/** Each area with its findings, and its outcome as it may be shown: never clear over a gap. */
export const areasOf = (assessment: Assessment): ExpositionArea[] =>
  assessment.areas.map((each) => ({
    ...each,
    outcome: each.outcome !== 'flagged' && hasGaps(assessment, each.area) ? 'missing-data' : each.outcome,
    findings: assessment.findings.filter(({ area }) => area === each.area),
  }));

/** `topics` have no amount. */
export const uncheckedTable = (amounts: UncheckedAmount[], topics: string[] = []): Table =>
  table<Partial<UncheckedAmount>>(
    'Sin revisar',
    [...amounts, ...topics.map((label) => ({ label }))],
    [
      { title: 'Sin revisar', width: 60, cell: ({ label }) => label },
      { title: 'Formulario', width: 11, cell: ({ form }) => form },
      { title: 'Código', width: 9, cell: ({ code }) => code },
      { title: 'Períodos', width: 36, cell: ({ periods = [] }) => briefPeriods(periods, 8) },
      pesosColumn('Declarado sin respaldo', ({ amount }) => amount),
    ],
  );

export function missingTable({ missing, checks }: Assessment): Table {
  const titles = new Map(checks.map(({ rule, title }) => [rule, title]));
  return table('Qué falta', missing, [
    {
      title: 'Antecedente',
      width: 70,
      cell: ({ title, rules }) => ({
        text: title,
        note:
          rules.length > 3
            ? `Permite ${rules.length} revisiones.`
            : rules.length > 0 && `Permite revisar: ${rules.map((rule) => titles.get(rule) ?? rule).join('; ')}.`,
      }),
    },
    { title: 'Períodos', width: 30, cell: ({ periods }) => briefPeriods(periods, 8) },
  ]);
}

const SOURCE_OUTCOMES: Record<SourceReport['outcome'], RichCell> = {
  ok: { text: 'Con datos', tone: 'good' },
  empty: { text: 'Sin datos' },
  failed: { text: 'Falló', tone: 'bad' },
  skipped: { text: 'No consultada', tone: 'muted' },
};

const SOURCE_LABELS: Record<string, string> = {
  uploads: 'Archivos cargados',
  registry: 'Nómina del SII',
  indicators: 'Indicadores',
  'sii-public': 'Situación tributaria',
  'sii-suppliers': 'Situación de proveedores',
  'sii-profile': 'Perfil en el SII',
  'sii-rcv': 'Registro de compras y ventas',
  'sii-history': 'Meses por leer en el SII',
  'sii-f29': 'F29 en el SII',
  'sii-f22': 'F22 en el SII',
  'sii-fees': 'Honorarios en el SII',
  'sii-notices': 'Notificaciones del SII',
  'sii-session': 'Sesión del navegador',
};

export const sourcesTable = ({ sources }: Assessment): Table =>
  table('Fuentes', sources, [
    {
      title: 'Fuente',
      width: 70,
      cell: ({ source, message }) => ({ text: SOURCE_LABELS[source] ?? source, note: message }),
    },
    { title: 'Fecha', width: 17, cell: ({ outcome, at }) => (outcome === 'skipped' ? null : formatInstant(at)) },
    { title: 'Resultado', width: 14, numeric: true, cell: ({ outcome }) => SOURCE_OUTCOMES[outcome] },
  ]);
