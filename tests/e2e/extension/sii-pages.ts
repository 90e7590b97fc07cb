import type { Page } from '@playwright/test';
import { formatRut, rutFromBody } from '../../../lib/domain/rut.ts';
import type { ExtensionBrowser } from '../support/extension-browser.ts';

export const AROMOS = { rut: '76900101-8', printed: '76.900.101-8', name: 'Comercial Los Aromos SpA' };
export const PEUMO = { rut: '76900100-K', printed: '76.900.100-K', name: 'Maderas El Peumo Ltda.' };

const STYLE = `body { font: 14px Arial, sans-serif; margin: 24px } table { border-collapse: collapse }
  td, th { border: 1px solid #ccc; padding: 6px 32px 6px 10px; text-align: left } th { background: #eee }`;

export const siiPage = (body: string) =>
  `<!doctype html><html lang="es"><title>Consulta</title><style>${STYLE}</style><body>${body}</body></html>`;

export const table = (headers: string[], rows: (string | number)[][]) =>
  `<table>${headers.length > 0 ? `<thead><tr>${headers.map((header) => `<th>${header}</th>`).join('')}</tr></thead>` : ''}
   <tbody>${rows.map((row) => `<tr>${row.map((cell) => `<td>${cell}</td>`).join('')}</tr>`).join('')}</tbody></table>`;

export const taxpayerPage = ({ printed, name } = AROMOS) =>
  siiPage(`<h1>Situación tributaria</h1><p><b>Nombre o Razón Social:</b> ${name}</p>
    <p><b>RUT Contribuyente:</b> ${printed}</p><form><label>Observación <input name="nota"></label></form>`);

export const supplier = (index: number) => {
  const rut = rutFromBody(77_100_000 + index * 37);
  return { rut, printed: formatRut(rut), name: `Distribuidora Austral ${index} SpA` };
};

/** Like the detail of a register of purchases. */
export const registerPage = (suppliers: (typeof AROMOS)[]) =>
  siiPage(
    `<h1>Registro de compras</h1>${table(
      ['Tipo', 'RUT Proveedor', 'Razón Social', 'Folio', 'Fecha', 'Monto total'],
      suppliers.map(({ rut, name }, index) => [
        'Del Giro',
        `<a href="#${index}">${rut}</a>`,
        name,
        4_000_000 + index,
        '04/05/2026',
        '1.190.000',
      ]),
    )}`,
  );

export const addButtons = (page: Pick<Page, 'getByRole'>) =>
  page.getByRole('button', { name: /^Agregar contribuyente/ });

/** What the content script of the active tab has found, or undefined if it has no script. */
export async function rutsOfActiveTab(extension: ExtensionBrowser) {
  const worker = await extension.worker();
  return worker.evaluate(async () => {
    const [tab] = await chrome.tabs.query({ active: true });
    const message = { type: 'listRuts', timestamp: Date.now() };
    return (await chrome.tabs.sendMessage(tab.id, message, { frameId: 0 }).catch(() => undefined))?.res;
  });
}
