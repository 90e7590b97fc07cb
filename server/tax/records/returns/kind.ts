import { formatDate } from '../../../../lib/domain/calendar-date.ts';
import { formatPeriod, formatPeriodRuns, isYear, type Period } from '../../../../lib/domain/period.ts';
import { formatInteger } from '../../../../lib/domain/pesos.ts';
import type { Rut } from '../../../../lib/domain/rut.ts';
import type { Problem } from '../../formats/problems.ts';
import type { RecordKind, Shown, Unplaced } from '../kind.ts';
import type { FilingPart, RecordPart, TaxReturn } from '../parts.ts';
import { packDate } from '../rcv/documents.ts';
import type { FilingsContent } from './filings.ts';
import { readF29Table } from './table.ts';
import { isF29Header } from './table-layout.ts';

const rutsIn = ({ filings }: FilingsContent): Rut[] => [...new Set(filings.flatMap(({ rut }) => rut ?? []))];

function partsFor(
  content: FilingsContent,
  ruts: readonly Rut[],
  [problem]: readonly Problem[],
): RecordPart[][] | Unplaced {
  const { filings, annotations } = content;
  const nameless = filings.find((filing) => !filing.rut);
  if (nameless && rutsIn(content).length > 1)
    return {
      code: 'contradiction',
      predicate: `trae varios contribuyentes, y la línea ${nameless.part.line} no dice de cuál es. Completa su RUT.`,
    };
  if (filings.length === 0 && !annotations)
    return {
      code: 'no-records',
      predicate: `no trae ninguna declaración que se pueda leer.${problem ? ` Línea ${problem.line}: ${problem.message}` : ''}`,
    };
  const byRut = new Map(ruts.map((rut) => [rut, [] as RecordPart[]]));
  for (const { rut, part } of filings) byRut.get(rut ?? (ruts[0] as Rut))?.push(part);
  return [...byRut.values()].map((parts) => (annotations ? [...parts, { kind: 'annotations', annotations }] : parts));
}

function returnLines(filed: Omit<TaxReturn, 'lines'> & { period: Period }, allCodes: boolean): string[] {
  const { period, folio, filedOn, codes, doubt } = filed;
  const facts = [folio && `folio ${folio}`, filedOn && `presentada el ${formatDate(filedOn)}`].filter(Boolean);
  const shown = allCodes
    ? Object.keys(codes)
    : (isYear(period) ? ['1440', '1630', '305', '91'] : ['538', '537', '91']).filter((code) => code in codes);
  const values = shown.map((code) => {
    const value = codes[code] ?? 0;
    return `[${code}] ${Number.isInteger(value) ? formatInteger(value) : String(value).replace('.', ',')}`;
  });
  return [
    `${[isYear(period) ? `F22 por la renta de ${period}` : formatPeriod(period), ...facts].join(', ')}: ${values.join('  ')}`,
    ...(doubt ? [`  En duda: ${doubt}`] : []),
  ];
}

function show({ filings, annotations }: FilingsContent): Shown {
  const returns = filings.flatMap(({ rut, part }) =>
    part.returns
      .toSorted((a, b) => packDate(a.filedOn ?? '0') - packDate(b.filedOn ?? '0'))
      .map(({ lines: _, ...filed }) => ({ period: part.period, rut, ...filed })),
  );
  const notFiled = filings.filter(({ part }) => part.returns.length === 0).map(({ part }) => part.period);
  // A Carpeta holds both forms, and its F22s stand apart.
  const isCarpeta = new Set(filings.map(({ part }) => part.kind)).size > 1;
  const ofForm = (kind: FilingPart['kind'] | null) => {
    const isOwn = (period: Period) => !kind || isYear(period) === (kind === 'f22');
    return { returns: returns.filter(({ period }) => isOwn(period)), notFiled: notFiled.filter(isOwn) };
  };
  return {
    fields: { ...ofForm(isCarpeta ? 'filing' : null), annotations, ...(isCarpeta && { f22: ofForm('f22') }) },
    totals: null,
    rows: () => [],
    lines: (withRows) => [
      ...returns.flatMap((filed) => returnLines(filed, withRows)),
      ...(notFiled.length > 0 ? [`Sin declaración: ${formatPeriodRuns(notFiled)}`] : []),
      ...(annotations ?? []).map(({ title, text }) => `Anotación: ${[title, text].filter(Boolean).join('. ')}`),
    ],
  };
}

export const RETURN_FILES = { placed: { rutsIn, partsFor }, show };

export const filing: RecordKind<FilingPart, FilingsContent> = {
  files: { ...RETURN_FILES, recognises: isF29Header, read: readF29Table },
  // A correction does not erase the original, and the engine takes the last one filed.
  replaced: 'never',
  totals({ period, returns }) {
    const dates = returns.flatMap(({ filedOn }) => filedOn ?? []).sort();
    return { period, documents: returns.length, filedOn: dates.at(-1) ?? null };
  },
};
