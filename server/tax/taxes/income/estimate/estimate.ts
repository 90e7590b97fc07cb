import type { Estimate, EstimateOutcome, NoEstimate } from '../../../../../lib/contracts/year.ts';
import { formatDate } from '../../../../../lib/domain/calendar-date.ts';
import { formatPesos } from '../../../../../lib/domain/pesos.ts';
import { isCompanyRut } from '../../../../../lib/domain/rut.ts';
import { REGIME_LABELS, type Regime } from '../../../../../lib/domain/taxpayer-profile.ts';
import {
  type BlankForm,
  type Drafted,
  type FilledForm,
  fillForm,
  layOut,
  type Remark,
  type Typed,
} from '../../../engine/draft.ts';
import { type Line, valueIn } from '../../../engine/form.ts';
import { formatShare } from '../../../engine/wording.ts';
import type { Facts } from '../../../facts/facts.ts';
import {
  BOXES,
  box17,
  box22,
  F22,
  type FormYear,
  f22,
  f22Of,
  LAST_KNOWN_FORM,
  type ProPyme,
  WITHDRAWALS_ELSEWHERE,
} from '../../../forms/f22/lines.ts';
import { balanceIndexation, taxRate } from '../../../forms/f22/rates.ts';
import { readTypedInto } from '../../../forms/typed-values.ts';
import { buildParameters, watched } from '../../../parameters/parameters.ts';
import { isFirstCategory, regimeIn, type Year, yearOf } from '../years.ts';
import { type Basis, basisOf, figuresOf } from './figures.ts';
import { offersOf } from './offers.ts';

const isProPyme = (regime: Regime | null): regime is ProPyme => regime !== null && regime in BOXES;

/** The profile's word comes first, since it is how an analyst answers. */
export const regimeToEstimate = (facts: Facts, year: Year): Regime | null =>
  facts.profile.regime ?? regimeIn(facts, year) ?? (isFirstCategory(facts) === false ? 'other' : null);

function refusalFor(year: Year, regime: Regime | null): NoEstimate {
  if (year.months.length === 0) return { code: 'no-estimate', message: `No tuvo actividades en ${year.period}.` };
  if (!regime)
    return { code: 'regime-unknown', message: 'Indica su régimen tributario: de él depende cómo se calcula la renta.' };
  const why =
    regime === 'general' ? 'Su base sale del balance, que Sereno no ve.' : 'Su base no sale de los registros.';
  return {
    code: 'no-estimate',
    message: `Sereno estima el F22 solo en los regímenes Pro Pyme, y el de este contribuyente es ${REGIME_LABELS[regime]}. ${why} Sí revisa los F22 que presenta.`,
  };
}

export function whyNoEstimate(facts: Facts, number: number): NoEstimate | null {
  const year = yearOf(facts, number);
  const regime = regimeToEstimate(facts, year);
  return isProPyme(regime) && year.months.length > 0 ? null : refusalFor(year, regime);
}

/** Those that are no plain sum are told in words, and so is the indexation's rate. */
function blankF22(formYear: FormYear, regime: ProPyme): BlankForm & { guessesIndexation: boolean } {
  const { year } = formYear;
  const tables = watched(formYear.parameters);
  const indexation = formatShare(balanceIndexation(year, tables), 1000);
  const guessesIndexation = tables.lacking.size > 0;
  const words = new Map<number, string>([
    [f22.base.code, formYear.individual ? 'El código 1440, si supera 1 UTA.' : 'El código 1440, si no es pérdida.'],
    [f22.credits.code, 'Los créditos anteriores, hasta el monto del impuesto.'],
    [f22.tax.code, `El ${formatShare(taxRate(regime, year), 100)} de la base, menos los créditos.`],
    [f22.inFavour.code, 'El código 305, si es negativo.'],
    [
      f22.indexation.code,
      guessesIndexation
        ? `Provisional: falta el IPC de marzo de ${year + 1}, y con el último conocido es ${indexation}. Suele ser de 1% a 2%.`
        : `El ${indexation} del código 90.`,
    ],
  ]);
  const form = f22Of(formYear, regime);
  return {
    ...form,
    result: form.lineOf((regime === 'pro-pyme' ? f22.result : box22.base).code) as Line,
    formulas: new Map(form.lines.flatMap((line) => (words.has(line.code) ? [[line, words.get(line.code) ?? '']] : []))),
    signed: [],
    unsourced: 'No sale de los registros. Escríbelo si corresponde.',
    guessesIndexation,
  };
}

/** Other codes under which an analyst may know one of a regime's amounts. */
const SAME_AMOUNT: Record<ProPyme, Record<string, number>> = {
  'pro-pyme': { [WITHDRAWALS_ELSEWHERE]: box17.withdrawals.code },
  'pro-pyme-transparent': { [f22.assetCredit.code]: box22.assetCreditIncome.code },
};

/** Values as people type them into a year's estimate. */
export function readTypedIntoYear(
  entries: Parameters<typeof readTypedInto>[1],
  regime: ProPyme,
  year: number,
): ReturnType<typeof readTypedInto> {
  const blank = blankF22({ year, parameters: buildParameters(), individual: false }, regime);
  const own = [...entries].map(([code, value]) => [String(SAME_AMOUNT[regime][code] ?? code), value] as const);
  const [foreign] = own.find(([code]) => F22.lineOf(code) && !blank.lineOf(code)) ?? [];
  return foreign
    ? { ok: false, message: `El código ${foreign} no va en la estimación del régimen ${REGIME_LABELS[regime]}.` }
    : readTypedInto(blank, own);
}

const ASSUMPTIONS = [
  'Todo lo vendido se cobró y todo lo comprado se pagó dentro del año. Si no, corrige las ventas y las compras, y escribe lo que se cobró o pagó de años anteriores.',
  'El activo fijo es gasto cuando se paga, y su venta es ingreso. El IVA no recuperable es costo, y cada nota de crédito cuenta en su propio año.',
  'Los honorarios cuentan por su bruto en el mes de la boleta, aunque su retención y las cotizaciones de diciembre se paguen en enero.',
  'Los PPM declarados se pagaron, y su reajuste es ingreso. No incluye los voluntarios.',
  'Quedan fuera los préstamos, los retiros y, salvo en el régimen transparente, los dividendos.',
  'Los intereses, las comisiones bancarias, los arriendos sin factura y los gastos sin documento no están en ningún registro: escríbelos.',
  'Las operaciones con empresas relacionadas del régimen general cuentan aunque no se hayan cobrado. Una factura cedida en factoring se toma como cobrada, sin un pronunciamiento del SII a la vista.',
];

/** The form filled, without what only a screen needs. */
export function fillYear(basis: Basis) {
  const { year, regime, typed } = basis;
  const blank = blankF22(year, regime);
  const { figures, missing, provisional } = figuresOf(basis);
  // What was typed under another regime waits, in case that one comes back.
  const own = Object.fromEntries(Object.entries(typed).filter(([code]) => blank.lineOf(code)));
  // Where no record gives a line, there is no computed 0 to show beside what was typed.
  for (const code of Object.keys(own).map(Number))
    if (!figures.has(code)) figures.set(code, { value: null, how: blank.unsourced ?? '' });
  if (regime === 'pro-pyme-transparent') {
    const first = fillForm(blank, figures, own);
    const value = valueIn(first, f22.inFavour);
    figures.set(f22.passedToOwners.code, { value, how: 'Los PPM pasan a los dueños, que los usan en su propio F22.' });
  }
  const form = fillForm(blank, figures, own);
  const guessed = [
    ...(provisional ? [BOXES[regime].otherIncome, f22.ppm, f22.allPpm] : []),
    ...(blank.guessesIndexation && regime === 'pro-pyme' ? [f22.indexation] : []),
  ];
  return { form, missing, provisional: guessed.flatMap(({ code }) => (typed[code] ? [] : String(code))) };
}

export function outcomeOf({ regime, running, months }: Basis, form: FilledForm): EstimateOutcome {
  const box = BOXES[regime];
  const at = (line: Line) => valueIn(form, line);
  const ppm = form.isBlank(f22.ppm) ? null : at(f22.allPpm);
  return {
    regime,
    complete: form.complete,
    soFar: running ? (months.at(-1)?.period ?? null) : null,
    hasRegisters: ![box.sales, box.purchases].some(({ code }) => form.unknown.includes(String(code))),
    base: at(box.base),
    toPay: at(f22.toPay),
    refund: at(f22.refund),
    owners: regime === 'pro-pyme' ? null : { ppm, assetCredit: at(box22.assetCreditIncome) },
  };
}

function remarksOf({ facts, year, typed }: Basis, form: FilledForm, offers: Estimate['offers']): Remark[] {
  const warning = (key: string, title: string, message: string): Remark => ({
    key,
    kind: 'warning',
    title,
    message,
    amount: null,
  });
  const filed = year.returns.at(-1);
  const remarks = [
    ...offers
      .filter(({ applied, value }) => applied > value)
      .map(({ code, title, applied, value }) =>
        warning(
          `over-${code}`,
          `${title}: sobre lo que corresponde`,
          `El código ${code} lleva ${formatPesos(applied)}, y con las cifras de hoy corresponden ${formatPesos(value)}.`,
        ),
      ),
    valueIn(form, box17.incentive) > 0 &&
      !typed[box17.withdrawals.code] &&
      warning(
        'withdrawals',
        'Faltan los retiros',
        'El incentivo al ahorro se calcula sin ellos. Escribe el código 1479, también si es 0.',
      ),
    filed?.doubt && warning('filed', 'El F22 presentado está en duda', filed.doubt),
    year.unfiled &&
      warning(
        'unfiled',
        'El F22 no se presentó',
        `Vencía el ${formatDate(year.deadline)}. La estimación no incluye sus recargos.`,
      ),
    !isCompanyRut(facts.rut) &&
      warning(
        'individual',
        'Es una persona natural',
        'La estimación es la de su negocio. No incluye su impuesto global complementario.',
      ),
    year.year > LAST_KNOWN_FORM &&
      warning(
        'form',
        `El F22 de ${year.year + 1} aún no se publica`,
        `Se usan las líneas del de ${LAST_KNOWN_FORM + 1}, con la tasa que la ley fija para este año.`,
      ),
  ];
  return remarks.flatMap((remark) => remark || []);
}

/** A year's F22 as the records give it, whatever was filed for it. Pure. */
export function estimateF22(facts: Facts, number: number, typed: Typed): Drafted<Estimate> | NoEstimate {
  const year = yearOf(facts, number);
  const regime = regimeToEstimate(facts, year);
  if (!isProPyme(regime) || year.months.length === 0) return refusalFor(year, regime);
  const basis = basisOf(facts, year, regime, typed);
  const { form, missing, provisional } = fillYear(basis);
  const offers = offersOf(basis, form);
  const { declared } = year;
  return layOut(form, remarksOf(basis, form, offers), {
    rut: facts.rut,
    year: number,
    asOf: facts.asOf,
    dueOn: year.deadline,
    ...outcomeOf(basis, form),
    missing,
    offers,
    provisional,
    assumptions: ASSUMPTIONS,
    filed: declared && { folio: declared.folio, filedOn: declared.filedOn, codes: declared.codes },
  });
}

/** What a year comes to. Null where it has no estimate. */
export function estimateOutcome(facts: Facts, year: Year, typed: Typed): EstimateOutcome | null {
  const regime = regimeToEstimate(facts, year);
  if (!isProPyme(regime) || year.months.length === 0) return null;
  const basis = basisOf(facts, year, regime, typed);
  return outcomeOf(basis, fillYear(basis).form);
}
