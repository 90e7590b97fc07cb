import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { expect, test } from 'vitest';

const sources = ['lib', 'components', 'entrypoints', 'web', 'server'].flatMap((folder) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => /\.tsx?$/.test(name))
    .map((name) => `${folder}/${name.replaceAll('\\', '/')}`),
);

const importsOf = new Map(
  sources.map((file) => [
    file,
    [...readFileSync(file, 'utf8').matchAll(/\bfrom '(\.[^']+|@\/[^']+)'/g)].flatMap(([, specifier]) => {
      const path = specifier.startsWith('.') ? posix.join(posix.dirname(file), specifier) : specifier.slice(2);
      return [path, `${path}.ts`, `${path}.tsx`].find((each) => sources.includes(each)) ?? [];
    }),
  ]),
);

/** Each imports only those before it. A file belongs to the last that matches it. */
const LAYERS = [
  /^rounding/,
  /^formats\//,
  /^parameters\//,
  /^engine\//,
  /^forms\//,
  /^records\//,
  /^(lists|intake|notices)\//,
  /^facts\//,
  /^forms\/(typed-values|\w+\/(draft|corrections)\/)/,
  /^taxes\//,
  /^(assessment|year|invented|stored)\//,
  /^index/,
];

const layerOf = (file: string) => LAYERS.findLastIndex((layer) => layer.test(file.replace('server/tax/', '')));

const within = (folder: string, files = sources) => files.filter((file) => file.startsWith(folder));

test('the tax core flows one way, so its engine imports no record, form or tax', () => {
  const backwards = within('server/tax/').flatMap((file) =>
    layerOf(file) < 0
      ? `${file} is in no layer`
      : within('server/tax/', importsOf.get(file)).flatMap((other) =>
          layerOf(other) > layerOf(file) ? `${file} imports ${other}` : [],
        ),
  );
  expect(backwards).toEqual([]);
});

test('the engine names no tax', () => {
  const named = /\b(iva|ppm|ila|vat)\b|withh[eo]ld|retenci/i;
  expect(within('server/tax/engine/').filter((file) => named.test(readFileSync(file, 'utf8')))).toEqual([]);
});

test('no file imports itself through others, not even for a type', () => {
  const cycles: string[] = [];
  const done = new Set<string>();
  const visit = (file: string, path: string[]) => {
    if (path.includes(file)) cycles.push([...path.slice(path.indexOf(file)), file].join(' → '));
    else if (!done.has(file)) for (const other of importsOf.get(file)) visit(other, [...path, file]);
    done.add(file);
  };
  for (const file of sources) visit(file, []);
  expect(cycles).toEqual([]);
});
