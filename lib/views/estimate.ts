import type { Estimate } from '../contracts/year.ts';
import { formatDate } from '../domain/calendar-date.ts';
import { formatPeriod } from '../domain/period.ts';
import { formatPesos } from '../domain/pesos.ts';
import { REGIME_LABELS } from '../domain/taxpayer-profile.ts';
import { type DraftView, stillNeeded } from './draft-reading.ts';

/** What it comes to, the main figure first. */
export function estimateResults(estimate: Estimate, year: number): DraftView['results'] {
  const { hasRegisters, complete, base, toPay, refund, owners, soFar, filed, asOf, dueOn } = estimate;
  const late = !filed && asOf > dueOn;
  const known = (pesos: number) => (hasRegisters ? pesos : null);
  const scope = [
    soFar && `Con lo que va del año, hasta ${formatPeriod(soFar)}.`,
    !complete && 'No incluye lo que falta.',
  ];
  const captioned = (first: string) => [first, ...scope].filter(Boolean).join(' ');
  const isLoss = hasRegisters && base < 0;
  if (owners)
    return [
      isLoss
        ? { title: 'Pérdida estimada', pesos: -base, caption: captioned('Código 1630. Pasa al año siguiente.') }
        : {
            title: 'Base que llevan los dueños',
            pesos: known(base),
            caption: captioned('Código 1630. La empresa no paga el impuesto.'),
          },
      { title: 'PPM para los dueños', pesos: owners.ppm, caption: 'Cada uno, según su participación.' },
      ...(owners.assetCredit > 0
        ? [{ title: 'Crédito por activo fijo', pesos: owners.assetCredit, caption: 'También para los dueños.' }]
        : []),
    ];
  return [
    hasRegisters && refund > 0
      ? {
          title: 'Devolución estimada',
          pesos: refund,
          caption: captioned(`Código 87, a pedir en abril de ${year + 1}.`),
        }
      : {
          title: 'Pago estimado',
          pesos: known(toPay),
          caption: captioned(`Código 91, en abril de ${year + 1}${late ? ', sin recargos por atraso' : ''}.`),
        },
    { title: isLoss ? 'Pérdida del año' : 'Base imponible', pesos: known(Math.abs(base)), caption: 'Código 1440.' },
  ];
}

export function describeOffer({ value, saving, applied, needs }: Estimate['offers'][number]): string {
  const upTo = needs ? 'hasta ' : '';
  if (applied === value)
    return `Aplicado: ${formatPesos(value)}${saving === null ? '' : `, que ahorra ${formatPesos(saving)}`}.`;
  const inUse = applied > 0 ? `Lleva ${formatPesos(applied)}. ` : '';
  if (saving === null) return `${inUse}Completa la estimación para ver cuánto ahorra.`;
  if (value === 0) return `${inUse}Con las cifras de hoy no corresponde.`;
  return `${inUse}Con ${upTo}${formatPesos(value)} ahorraría ${upTo}${formatPesos(saving)}.`;
}

export const describeProvisionalCodes = ({ provisional }: Estimate): string[] =>
  provisional.length > 0
    ? [
        `Falta un índice que aún no se publica, así que ${provisional.length > 1 ? 'son provisionales los códigos' : 'es provisional el código'} ${new Intl.ListFormat('es').format(provisional)}.${provisional.includes('39') ? ' El 39 suele sumar entre 1% y 2% a lo que se paga.' : ''}`,
      ]
    : [];

export function describeFiledF22({ filed, codes, complete, owners }: Estimate): string[] {
  if (!filed) return [];
  const [code, name] = owners ? ['1630', 'una base'] : ['305', 'un resultado'];
  const [stated, estimated] = [filed.codes[code] ?? 0, codes[code] ?? 0];
  const against = !complete
    ? ''
    : stated === estimated
      ? ', igual que la estimación'
      : `, y la estimación da ${formatPesos(estimated)}`;
  return [
    `El F22 presentado${filed.filedOn ? ` el ${formatDate(filed.filedOn)}` : ''} declara ${name} de ${formatPesos(stated)} (código ${code})${against}.`,
  ];
}

export const estimateTitle = (year: number): string => `Estimación del F22 por la renta de ${year}`;

export function f22View(estimate: Estimate): DraftView {
  const { year, regime, offers, filed, assumptions } = estimate;
  return {
    draft: estimate,
    title: estimateTitle(year),
    form: 22,
    column: 'Estimación',
    period: String(year),
    results: estimateResults(estimate, year),
    notes: [
      stillNeeded(estimate),
      {
        title: 'Para pagar menos',
        items: offers.map((offer) => `${offer.title}. ${describeOffer(offer)} ${offer.message}`),
      },
      { title: 'El F22 presentado', items: describeFiledF22(estimate) },
      { title: 'Qué supone', items: [...describeProvisionalCodes(estimate), ...assumptions] },
    ],
    beside: filed ? [{ title: 'Presentado', codes: filed.codes }] : [],
    disclaimer: `Es una estimación para el régimen ${REGIME_LABELS[regime]}, hecha con los registros del contribuyente. No es una declaración: Sereno no declara ni paga nada en el SII.`,
  };
}
