import { checkDigitOf } from '../../../lib/domain/rut.ts';
import { LOGIN_PAGE, SECOND_LOGIN_PAGE } from '../../sii-simulator/answers.ts';
import { eventually } from '../../support/eventually.ts';
import { expect, test } from '../support/extension.ts';
import { SLOW } from '../support/slow.ts';
import { AROMOS, addButtons, PEUMO, rutsOfActiveTab, siiPage, supplier, table, taxpayerPage } from './sii-pages.ts';

/** Ends each page, to tell "nothing found" from "not read yet". */
const LAST = supplier(999);

const A = [AROMOS.rut];

const FOUND: Record<string, [html: string, ruts: string[]]> = {
  'no-break spaces and a minus sign': ['<p>76900101&nbsp;&minus;&nbsp;8</p>', A],
  'a line break in the source': ['<p>76.900.101\n      -\n      8</p>', A],
  'adjacent elements': ['<span>76.900.101</span><span>-</span><b>8</b>', A],
  'adjacent elements with no dash': ['<span>76900101</span> <span>8</span>', A],
  'a highlighted part': ['<p>76.<mark>900</mark>.101-8</p>', A],
  'adjacent boxes': ['<div style="display:flex"><div>76900101</div><div>-8</div></div>', A],
  'RUT and DV columns': [
    table(
      ['Rut', 'DV'],
      [
        [76900101, 8],
        [76900100, 'k'],
        [80001, 5],
      ],
    ),
    [...A, PEUMO.rut, '80001-5'],
  ],
  'cells with no header': [table([], [['<div><p>76900101</p></div>', '<p>8</p>']]), A],
  'a cell for the dash': [table([], [['RUT:', '76.900.101', '-', '8']]), A],
  'a short RUT under its header': [table(['Folio', 'RUT'], [[12, '80001-5']]), ['80001-5']],
  'a definition list': ['<dl><dt>RUT</dt><dd>80001-5</dd></dl>', ['80001-5']],
  'a field': ['<input class="rut-form" value="76.900.101-8">', A],
  'nine digits in a RUT field': ['<input id="rutcntr" value="769001018">', A],
  'a field for each part': ['<input name="RUT" value="76900101"> - <input name="DV" value="8">', A],
  'labelled fields for each part': [
    '<div><label>RUT</label><input value="76900101"></div><div><label>DV</label><input value="8"></div>',
    A,
  ],
  'fields for each part, in words': [
    '<p><label>Número <input name="rut" value="76900101"></label></p><p><label>Dígito verificador <input name="dv" value="8"></label></p>',
    A,
  ],
  'the chosen option': ['<select name="rut"><option>76900100-K<option selected>76900101-8</select>', A],
  'preformatted text': ['<pre>Folio\t1\n76900101-8\n76900100-K</pre>', [...A, PEUMO.rut]],
  'a shadow root': ['<div><template shadowrootmode="open"><p>76.900.101-8</p></template></div>', A],
  'an element with no box': ['<p><span style="display:contents">76.900.101-8</span></p>', A],
  "the page's subject before the signed-in user": [
    '<header>76.900.100-K</header><p>76.900.101-8</p>',
    [...A, PEUMO.rut],
  ],
};

const numbers = Array.from({ length: 300 }, (_, index) => 10_000_019 + index * 104_729);

const DECOYS: Record<string, string> = {
  'bare digits': '<p>RUT 76900108, folio 769001018</p><input name="rut" value="76900108"><input value="769001018">',
  'placeholders and the SII': '<p>66.666.666-6, 55555555-5, 60.803.000-K</p>',
  'what is hidden': `<p hidden>76.900.101-8</p><p style="visibility:hidden">76.900.101-8</p><script>'76.900.101-8'</script>
    <input type="hidden" name="rut" value="76900101-8"><input name="rut" placeholder="76.900.101-8"><!-- 76.900.101-8 -->`,
  'a password': '<input type="password" name="rut" value="76900101-8">',
  "a folio's field":
    '<input name="txtFolio" value="76900101-8"><label for="f">Teléfono</label><input id="f" value="76900101-8">',
  'an amount and a count that fit': table(
    ['Monto neto', 'Documentos'],
    numbers.map((n) => [n, checkDigitOf(n)]),
  ),
  'amounts and counts with no header': table(
    [],
    numbers.map((n, index) => [n.toLocaleString('de'), index % 10]),
  ),
  'amounts and their changes': table(
    [],
    numbers.map((n, index) => [n, `-${index % 10}`]),
  ),
  'RUTs with no digit, and counts': table(
    ['RUT', 'Documentos'],
    numbers.map((n, index) => [n, index % 10]),
  ),
  'the end of a row and the start of the next': table(
    [],
    [
      [1, 76900101],
      [8, 12],
    ],
  ),
  'an empty cell between': table([], [[76900101, '', 8]]),
  'a footnote': '<p>76.900.101<sup>8</sup></p>',
  'a column of telephones': table(['Nombre', 'Teléfono'], [['Mesa central', '76900101-8']]),
  'a column of folios under a first row of words': table(
    [],
    [
      ['Tipo', 'Folio'],
      ['Factura', '76900101-8'],
    ],
  ),
  prose: `<p>Llama al +56 2 2345678-${checkDigitOf(2345678)} o al (2) 2395 1115. Pagaste $76.900.101 - 8 cuotas,
    por la orden de compra N° 76900101-8, del 04-05-2026. Rol 1234-${checkDigitOf(1234)}.</p>`,
};

const card = ({ printed, name }) => `<div><h3>${name}</h3><p>${printed}</p></div>`;
const pair = ({ printed, name }) => `<dt>RUT</dt><dd>${printed}</dd><dt>Razón social</dt><dd>${name}</dd>`;
const BOTH = [AROMOS.name, PEUMO.name];

const NAMED: Record<string, [html: string, names: (string | null)[]]> = {
  'a label above': [`<header>Usuario 76.900.100-K</header><main>${taxpayerPage()}</main>`, [AROMOS.name, null]],
  'labels below': [`<dl>${pair(AROMOS)}${pair(PEUMO)}</dl>`, BOTH],
  'a table of labels': [
    table(
      [],
      [
        ['Razón social', AROMOS.name],
        ['RUT', AROMOS.printed],
        ['Giro', 'Venta'],
      ],
    ),
    [AROMOS.name],
  ],
  headings: [card(AROMOS) + card(PEUMO), BOTH],
  'a column further on': [table(['RUT', 'Folio', 'Nombre'], [[AROMOS.rut, 7, 'rosa pérez']]), ['rosa pérez']],
  'a column for each party': [
    table(
      ['Nombre emisor', 'RUT emisor', 'Nombre receptor', 'RUT receptor'],
      [[AROMOS.name, AROMOS.rut, PEUMO.name, PEUMO.rut]],
    ),
    BOTH,
  ],
  'a column after the digit': [table(['RUT', 'DV', 'Razón social'], [[76900101, 8, AROMOS.name]]), [AROMOS.name]],
  'a row with no name': [
    table(
      ['RUT', 'Razón social'],
      [
        [AROMOS.rut, AROMOS.name],
        [PEUMO.rut, ''],
      ],
    ),
    [AROMOS.name, null],
  ],
  'the next element': [`<span>${AROMOS.printed}</span> <span>${AROMOS.name}</span>`, [AROMOS.name]],
};

async function readEach(extension, pages: Record<string, string>) {
  const tab = await extension.context.newPage();
  const found = {};
  for (const [index, [name, html]] of Object.entries(pages).entries()) {
    const url = `https://www4.sii.cl/caso/${index}`;
    extension.serveSii(
      url,
      siiPage(`<section>${html}</section><footer><p>${'· '.repeat(200)}</p>${LAST.rut}</footer>`),
    );
    await tab.goto(url);
    await expect.poll(async () => (await rutsOfActiveTab(extension))?.at(-1)?.rut, name).toBe(LAST.rut);
    found[name] = (await rutsOfActiveTab(extension)).slice(0, -1);
  }
  return found;
}

const mapValues = (record, change) =>
  Object.fromEntries(Object.entries(record).map(([name, value]) => [name, change(value)]));

test('finds a RUT however the page lays it out', SLOW, async ({ extension }) => {
  const found = await readEach(
    extension,
    mapValues(FOUND, ([html]) => html),
  );
  expect(mapValues(found, (seen) => seen.map(({ rut }) => rut))).toEqual(mapValues(FOUND, ([, ruts]) => ruts));
});

test('sees none in folios, amounts, telephones and what is hidden', SLOW, async ({ extension }) => {
  expect(await readEach(extension, DECOYS)).toEqual(mapValues(DECOYS, () => []));
});

test('takes the name that belongs to each RUT', async ({ extension }) => {
  const found = await readEach(
    extension,
    mapValues(NAMED, ([html]) => html),
  );
  expect(mapValues(found, (seen) => seen.map(({ name }) => name))).toEqual(mapValues(NAMED, ([, names]) => names));
});

test('reads a long table as it does a short one, in its place on the page', async ({ extension }) => {
  const suppliers = Array.from({ length: 310 }, (_, index) => supplier(index));
  const around = (middle: string) => `<p>${AROMOS.printed}</p>${middle}<p>${PEUMO.printed}</p>`;
  const rows = (cellsOf) => suppliers.map(cellsOf);
  const found = await readEach(extension, {
    named: around(
      table(
        ['RUT', 'Folio', 'Razón social'],
        rows(({ rut, name }) => [rut, AROMOS.rut, name]),
      ),
    ),
    split: around(
      table(
        ['RUT', 'DV', 'Nombre'],
        rows(({ rut, name }) => [...rut.split('-'), name]),
      ),
    ),
    telephones: around(
      table(
        ['Teléfono'],
        rows(({ rut }) => [rut]),
      ),
    ),
    hidden: around(
      table(
        ['RUT'],
        rows(({ rut }) => [`<span hidden>${rut}</span>`]),
      ),
    ),
  });
  const [first, last] = [AROMOS, PEUMO].map(({ rut }) => ({ rut, name: null }));
  const all = [first, ...suppliers.map(({ rut, name }) => ({ rut, name })), last];
  expect(found).toEqual({ named: all, split: all, telephones: [first, last], hidden: [first, last] });
});

for (const [what, redraw] of Object.entries({
  body: 'body.replaceWith(body.cloneNode(true))',
  rows: 'body.replaceChildren(...body.cloneNode(true).children)',
}))
  test(`a table's ${what}, taken out while being read, make no telephone a RUT`, async ({ extension }) => {
    const telephones = Array.from({ length: 3000 }, (_, index) => [supplier(index).rut]);
    await extension.openSii(
      siiPage(`<p>${AROMOS.printed}</p>${table(['Teléfono'], telephones)}<script>setInterval(() => {
        const body = document.querySelector('tbody');
        ${redraw};
      }, 20)</script>`),
    );
    const first = await eventually(async () => {
      const ruts = await rutsOfActiveTab(extension);
      return ruts?.length > 0 && ruts;
    });
    expect(first.map(({ rut }) => rut).slice(0, 2)).toEqual([AROMOS.rut]);
  });

test('offers nothing on a page of decoys, and follows it as it changes', SLOW, async ({ extension }) => {
  const page = await extension.openSii(
    siiPage(`<p id="late"></p><input id="rut">${Object.values(DECOYS).join('<hr>')}`),
  );
  const write = (text: string) => page.locator('#late').evaluate((late, words) => late.replaceChildren(words), text);
  await write(AROMOS.printed);
  await expect(addButtons(page)).toContainText(AROMOS.printed);
  await write('');
  await expect(page.locator('sereno-sii')).toHaveCount(0);

  await page.locator('#rut').evaluate((field, value) => Object.assign(field, { value }), PEUMO.rut);
  await expect(addButtons(page)).toContainText(PEUMO.printed);
  await page.locator('#rut').fill('76900100-');
  await expect(addButtons(page)).toHaveCount(0);
});

test("gathers a tab's frames into one offer", async ({ extension }) => {
  extension.serveSii('https://www1.sii.cl/marco', taxpayerPage());
  extension.serveSii('https://www1.sii.cl/oculto', taxpayerPage(supplier(1)));
  const page = await extension.openSii(
    siiPage(`<iframe id="other-host" src="https://www1.sii.cl/marco"></iframe><iframe srcdoc="<p>${PEUMO.rut}</p>"></iframe>
      <iframe src="https://www1.sii.cl/oculto" style="width:0;height:0;border:0"></iframe>`),
  );
  const ruts = async () => (await rutsOfActiveTab(extension))?.map(({ rut }) => rut).sort();
  await expect.poll(ruts).toEqual([PEUMO.rut, AROMOS.rut]);
  await expect(addButtons(page)).toHaveCount(1);
  await expect(addButtons(page.frameLocator('#other-host'))).toHaveCount(0);

  await page.locator('#other-host').evaluate((frame) => frame.remove());
  await expect.poll(ruts).toEqual([PEUMO.rut]);
});

test('offers on a page made of a frameset', async ({ extension }) => {
  extension.serveSii('https://www4.sii.cl/marco', taxpayerPage());
  const page = await extension.openSii('<html><frameset cols="20%,*"><frame><frame src="/marco"></frameset></html>');
  await addButtons(page).click({ trial: true });
});

for (const loginUrl of [LOGIN_PAGE, SECOND_LOGIN_PAGE])
  test(`never runs on ${loginUrl}, or in a frame of it`, async ({ extension }) => {
    const login = await extension.openSii(taxpayerPage(), loginUrl);
    expect(await rutsOfActiveTab(extension)).toBeUndefined();

    const page = await extension.openSii(siiPage(`<iframe src="${loginUrl}"></iframe><p>${PEUMO.rut}</p>`));
    await expect(addButtons(page)).toBeVisible();
    expect(await rutsOfActiveTab(extension)).toEqual([{ rut: PEUMO.rut, name: null }]);
    await expect(login.locator('sereno-sii')).toHaveCount(0);
  });
