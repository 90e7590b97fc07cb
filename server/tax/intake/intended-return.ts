import { formatPeriod, type Period } from '../../../lib/domain/period.ts';
import { formatRut, type Rut, rutBody } from '../../../lib/domain/rut.ts';
import type { ScreenRows } from '../../../lib/domain/screen-rows.ts';
import { isWorkbook, toUtf8 } from '../formats/bytes.ts';
import { quoted } from '../formats/problems.ts';
import { CellFault } from '../formats/table/numbers.ts';
import { IDENTITY_CODES, lineOf, ORIGINAL_FILING_DATE } from '../forms/f29/lines.ts';
import { isKnownCode, type Pair, readCodeList } from '../records/returns/code-list.ts';
import { readCode, readCodeValue } from '../records/returns/codes.ts';
import { readFile } from './read-file.ts';
import type { FileReading } from './reading.ts';
import { doubtOnScreen, pairsOnScreen } from './screen-return.ts';

/** The codes that someone means to file. They never become a record. */
export type IntendedReturn = { codes: Record<string, number>; problems: string[] } | { refusal: string };

interface Owner {
  rut: Rut;
  period: Period;
}

const MOST_LINES = 2000;
const MOST_PROBLEMS = 10;

/** The SII's upload file: a header of period, form and RUT, then groups of code, sign and value. */
const UPLOAD_HEADER = /^0(\d{4})(\d{2})0029\d{6}(\d{8})/;
const UPLOAD_GROUP = /(\d{4})([+\- ])(.{1,15})/g;

const otherMonth = (found: Period, { period }: Owner) => ({
  refusal: `Ese F29 es de ${formatPeriod(found)}, y este borrador es de ${formatPeriod(period)}.`,
});

const otherTaxpayer = ({ rut }: Owner) => ({ refusal: `Ese F29 no es del RUT ${formatRut(rut)}.` });

function fromPairs({ pairs, problems }: ReturnType<typeof readCodeList>): IntendedReturn {
  const codes: Record<string, number> = {};
  for (const [name, cell] of pairs) {
    const code = readCode(name) ?? '';
    if (IDENTITY_CODES.has(code) || code === ORIGINAL_FILING_DATE) continue;
    const value = readCodeValue(code, cell);
    if (!lineOf(code)) problems.push(`${quoted(name)} no es un código del F29 que Sereno conozca: no se comparó.`);
    else if (value instanceof CellFault) problems.push(value.about(`código ${code}`, cell));
    else if (code in codes && codes[code] !== value)
      return { refusal: `El código ${code} viene dos veces, con valores distintos.` };
    else codes[code] = value;
  }
  const shown =
    problems.length > MOST_PROBLEMS
      ? [...problems.slice(0, MOST_PROBLEMS), `Y ${problems.length - MOST_PROBLEMS} problemas más.`]
      : problems;
  if (Object.keys(codes).length > 0) return { codes, problems: shown };
  return {
    refusal: `No encontramos ningún código del F29 con su valor. ${shown[0] ?? 'Escribe uno por línea, como «502 1.900.000».'}`,
  };
}

function fromText(text: string, owner: Owner): IntendedReturn {
  const lines = text.split(/\r\n|\r|\n/, MOST_LINES + 1);
  if (lines.length > MOST_LINES) return { refusal: 'Tiene demasiadas líneas para ser un F29.' };
  const [, year, month, body] = UPLOAD_HEADER.exec(text) ?? [];
  if (!body) return fromPairs(readCodeList(lines));
  if (Number(body) !== rutBody(owner.rut)) return otherTaxpayer(owner);
  if (`${year}-${month}` !== owner.period) return otherMonth(`${year}-${month}`, owner);
  const groups = lines.slice(1).flatMap((line) => [...line.slice(1).matchAll(UPLOAD_GROUP)]);
  const pairs = groups.map(
    ([, code = '', sign = '', value = '']): Pair => [code, (sign.replace('+', '') + value).trim()],
  );
  return fromPairs({ pairs: pairs.filter(([code]) => isKnownCode(code)), problems: [] });
}

function fromReading({ content, problems, fileName }: FileReading, owner: Owner): IntendedReturn {
  if (content.kind !== 'filings') return { refusal: `${quoted(fileName)} no es un F29.` };
  const own = content.filings.filter(
    ({ rut, part }) => (rut ?? owner.rut) === owner.rut && part.kind === 'filing' && part.returns.length > 0,
  );
  const found = own.findLast(({ part }) => part.period === owner.period)?.part.returns.at(-1);
  const latest = own.at(-1);
  if (!found) return latest ? otherMonth(latest.part.period, owner) : otherTaxpayer(owner);
  const pairs = Object.entries(found.codes).filter(([code]) => lineOf(code));
  return { codes: Object.fromEntries(pairs), problems: problems.slice(0, MOST_PROBLEMS).map(({ message }) => message) };
}

function fromScreen(rows: ScreenRows): IntendedReturn {
  const pairs = pairsOnScreen(rows);
  if (pairs.length === 0)
    return { refusal: 'No encontramos en la página ningún código del F29 con un valor a su lado.' };
  const read = fromPairs({ pairs, problems: [] });
  const doubt = 'refusal' in read ? read.refusal : (read.problems[0] ?? doubtOnScreen(read.codes));
  if (!doubt) return read;
  return {
    refusal: `No comparamos este F29, porque no pudimos leerlo entero: ${doubt.replace(/^./, (first) => first.toLowerCase()).replace(/\.$/, '')}. Si aún lo estás llenando, termínalo y léelo de nuevo. Si no, pega sus códigos en el borrador, en «Revisar antes de presentar».`,
  };
}

/** Reads a form on screen, any form of F29 that an upload may have, the SII's upload file, or a bare list of codes and values. */
export async function readIntendedReturn(
  source: string | ScreenRows | { name: string; bytes: Uint8Array },
  owner: Owner,
): Promise<IntendedReturn> {
  if (Array.isArray(source)) return fromScreen(source);
  const { name, bytes } = typeof source === 'string' ? { name: 'Lo pegado', bytes: Buffer.from(source) } : source;
  const reading = await readFile(name, bytes);
  if (reading.ok && reading.content.kind !== 'ruts')
    return reading.rut && reading.rut !== owner.rut ? otherTaxpayer(owner) : fromReading(reading, owner);
  if (typeof source === 'string') return fromText(source, owner);
  if (!reading.ok && reading.code !== 'unknown-kind') return { refusal: reading.message };
  if (!isWorkbook(bytes)) return fromText(toUtf8(bytes).toString(), owner);
  const [sheet] = await (await import('../formats/table/spreadsheet.ts')).readSheets(bytes);
  return fromText(sheet?.text.toString() ?? '', owner);
}
