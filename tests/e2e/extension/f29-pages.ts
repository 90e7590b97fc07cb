import { BOXES } from '../../../server/tax/forms/f29/lines.ts';
import { siiPage } from './sii-pages.ts';

// Invented markups for an F29 on screen: nobody has recorded the real one.

type Codes = Record<string, number>;

const boxesOf = (codes: Codes, blanks: boolean) =>
  BOXES.filter(({ code }, index) => code in codes || (blanks && index % 9 === 0)).map(({ code, label }) => ({
    code,
    label,
    value: codes[code]?.toLocaleString('de-DE') ?? '',
  }));

const heading = (printedRut: string) =>
  `<h1>Declaración mensual, Formulario 29</h1><p>RUT: ${printedRut}</p><p><b>Período tributario:</b> noviembre de 2026</p>`;

export const F29_MARKUPS = {
  /** Each row starts with its line's number, which may be a code too. */
  fields: (rut: string, codes: Codes) =>
    siiPage(
      `${heading(rut)}<table>${boxesOf(codes, true)
        .map(
          ({ code, label, value }, index) =>
            `<tr><td>${index + 20}<td>${label}<td><td valign=top>${code}<td><input aria-label="${code}" value="${value}"><td>+`,
        )
        .join(
          '',
        )}<tr hidden><td>502<td><input value="1"></table><input type=hidden name=502 value=2><button>Enviar</button>`,
    ),
  /** Two lists side by side, in no table. */
  columns(rut: string, codes: Codes) {
    const rows = boxesOf(codes, false).map(
      ({ code, label, value }) =>
        `<div style="display:flex;gap:8px;height:40px"><b>[${String(code).padStart(3, '0')}]</b><span style="flex:1">${label}</span><i>${code === 115 ? '' : '$'} ${value}</i></div>`,
    );
    const half = rows.splice(rows.length / 2);
    return siiPage(
      `${heading(rut)}<div style="display:grid;grid-template-columns:1fr 1fr;gap:30px"><div>${rows.join('')}</div><div>${half.join('')}</div></div>`,
    );
  },
  /** The code is part of its label. */
  labels: (rut: string, codes: Codes) =>
    siiPage(
      heading(rut) +
        boxesOf(codes, true)
          .map(({ code, label, value }) => `<p><label>${label} (cód. ${code}) <input value="${value}"></label></p>`)
          .join(''),
    ),
};
