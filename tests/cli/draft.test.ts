import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { draft as draftSchema } from '../../lib/contracts/draft.ts';
import { formatPesos } from '../../lib/domain/pesos.ts';
import { folderWith } from '../support/folder-with.ts';
import { LAST_MONTH, monthToDraft } from '../support/month-to-draft.ts';
import { pdfText } from '../support/read-back.ts';
import { runSereno } from '../support/sereno-process.ts';

const { files, codes } = monthToDraft(1);
const draft = (...args: string[]) =>
  runSereno(['draft', folderWith(Object.fromEntries(files.map(({ name, bytes }) => [name, bytes]))), ...args]);

test('drafts the return that an accountant would file, as JSON and as a PDF', async () => {
  const pdf = join(folderWith({}), 'borrador.pdf');
  const { status, stdout } = await draft('--for', LAST_MONTH, '--set', '48=$210.000', '--json', '--pdf', pdf);
  expect(status).toBe(0);
  const stated = Object.fromEntries(Object.entries(codes).filter(([, value]) => value));
  expect(draftSchema.parse(JSON.parse(stdout))).toMatchObject({ complete: true, unknown: [], codes: stated });
  expect(await pdfText(readFileSync(pdf))).toContain(formatPesos(codes[91]));
});

test('says in words what is still to be typed', async () => {
  expect((await draft('--for', LAST_MONTH)).stdout).toMatch(/incompleto[\s\S]*Código 48[\s\S]*INCOMPLETO.*--set/);
});

test.each([
  [[], /--for/],
  [['--for', '2027-01'], /aún no empieza enero de 2027/],
  [['--for', LAST_MONTH, '--set', '48'], /«48» debe tener la forma/],
  [['--for', LAST_MONTH, '--set', '537=5'], /537.*es un total/],
])('%j exits 2 with its cause', async (args, message) => {
  expect(await draft(...args)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringMatching(message) });
});
