import { formatPesos } from '../../../../../lib/domain/pesos.ts';
import { joined } from '../../../engine/evidence.ts';
import { valueIn } from '../../../engine/form.ts';
import { CLEAR, flagged, lackIf, missingData, NOT_APPLICABLE, type Result } from '../../../engine/rule.ts';
import { subtraction } from '../../../engine/wording.ts';
import { codeEvidence } from '../../../facts/filings.ts';
import { LEAST_TOLERANCE, type Purchases } from '../../../facts/registered.ts';
import { formatMonths, type MonthWith, overTwelveMonths, type RecordsRule } from '../../../facts/scopes.ts';
import { sums } from '../../../forms/f29/lines.ts';
import { above, sum } from '../../../rounding.ts';

type Compared = MonthWith<'purchases' | 'declared'>;

const CREDITS = [
  {
    subject: 'imports',
    lines: sums.imports,
    name: 'crédito por importaciones',
    backing: 'de IVA en declaraciones de ingreso',
    registeredIn: (purchases: Purchases) => purchases.importsCredit,
    needsTaxCodes: false,
  },
  {
    subject: 'diesel',
    lines: sums.diesel,
    name: 'recuperación del impuesto al diésel',
    backing: 'de ese impuesto',
    registeredIn: (purchases: Purchases) => purchases.dieselTax,
    needsTaxCodes: true,
  },
];

function checkCredit(
  { subject, lines, name, backing, registeredIn, needsTaxCodes }: (typeof CREDITS)[number],
  months: Compared[],
): Result {
  const claiming = months.filter(({ declared }) => valueIn(declared, lines) > 0);
  if (claiming.length === 0) return NOT_APPLICABLE;
  const claimed = sum(claiming, ({ declared }) => valueIn(declared, lines));
  const registered = sum(months, ({ purchases }) => registeredIn(purchases));
  const amount = above(claimed - registered, LEAST_TOLERANCE);
  if (amount === 0) return CLEAR;
  const lacks = months.flatMap((month) =>
    lackIf(needsTaxCodes && month.purchases.uncodedTaxes, 'itemised-purchases', month),
  );
  if (lacks.length > 0) return missingData(lacks);
  return flagged({
    period: null,
    subject,
    amount,
    message:
      `Los F29 de ${formatMonths(months)} usan ${formatPesos(claimed)} de ${name}, y las compras registran ` +
      `${formatPesos(registered)} ${backing}: ${subtraction(claimed, registered)} sin documentos a la vista.`,
    facts: [claimed, registered],
    evidence: joined(...claiming.map(({ declared }) => codeEvidence(declared, lines))),
  });
}

export const creditWithoutDocuments: RecordsRule = {
  id: 'credit-without-documents',
  title: 'Crédito sin documentos en el registro',
  class: 'signal',
  area: 'credito-fiscal',
  description:
    'En los últimos 12 meses, el crédito por importaciones supera el IVA de las declaraciones de ingreso registradas, ' +
    'o el diésel recuperado supera el impuesto específico de las compras.',
  forClient:
    'Se descontó un impuesto de importaciones o de diésel que sus compras registradas no alcanzan a respaldar.',
  basis: 'DL 825 arts. 23 N°1 y 25; Ley 18.502; Ley 19.764',
  innocentCauses: [
    'Las declaraciones de ingreso no se digitaron en el registro de compras.',
    'Las facturas de combustible no detallan el impuesto específico.',
  ],
  nextStep: 'Pide las declaraciones de ingreso pagadas o las facturas de diésel, y compáralas con lo declarado.',
  gravity: 0.1,
  check: (facts) =>
    CREDITS.flatMap((credit) =>
      overTwelveMonths(['purchases', 'declared'], 1, (months) => checkCredit(credit, months))(facts),
    ),
};
