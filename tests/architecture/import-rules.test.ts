import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { expect, test } from 'vitest';

// The table of docs/architecture.md. Biome finds cycles between files.

const PURE = ['lib/domain/', 'lib/contracts/'];
const CLIENT_PACKAGES = /^(?!wxt|node:|#imports|@webext-core)/;

const LAYERS: { folder: string; folders: string[]; packages: RegExp }[] = [
  { folder: 'lib/domain/', folders: [], packages: /^$/ },
  { folder: 'lib/contracts/', folders: ['lib/domain/'], packages: /^zod$/ },
  { folder: 'lib/text/', folders: [], packages: /^(chardet|@exodus\/bytes.*)$/ },
  {
    folder: 'lib/sii/',
    folders: ['lib/domain/', 'lib/text/'],
    packages: /^(zod|htmlparser2|p-limit|@exodus\/bytes\/base64.js)$/,
  },
  { folder: 'lib/views/', folders: PURE, packages: /^$/ },
  { folder: 'lib/client/', folders: PURE, packages: CLIENT_PACKAGES },
  { folder: 'lib/extension/', folders: PURE, packages: /^(?!node:|react)/ },
  { folder: 'components/', folders: ['lib/views/', 'lib/client/', ...PURE], packages: CLIENT_PACKAGES },
  { folder: 'entrypoints/sii.content/', folders: ['lib/'], packages: /^(?!node:|react)/ },
  { folder: 'entrypoints/', folders: ['components/', 'lib/'], packages: /^(?!node:)/ },
  { folder: 'web/', folders: ['components/', 'lib/'], packages: /^(?!wxt)/ },
  {
    folder: 'server/tax/',
    folders: ['lib/text/', ...PURE],
    packages: /^(yauzl|fast-json-patch|lru-cache|hucre.*|htmlparser2|unpdf|node:(zlib|crypto|buffer|util))$/,
  },
  {
    folder: 'server/reports/',
    folders: ['server/tax/', 'lib/views/', ...PURE],
    packages: /^(pdfmake.*|pngjs|jpeg-js|write-excel-file.*|node:(module|fs))$/,
  },
  { folder: 'server/infra/', folders: ['lib/sii/', ...PURE], packages: /./ },
  {
    folder: 'server/features/',
    folders: ['server/tax/', 'server/reports/', 'server/infra/', 'lib/sii/', 'lib/views/', ...PURE],
    packages: /./,
  },
  { folder: 'server/cli/', folders: ['server/', 'lib/sii/', 'lib/views/', ...PURE], packages: /./ },
];

const sources = ['lib', 'components', 'entrypoints', 'web', 'server'].flatMap((folder) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => /\.tsx?$/.test(name))
    .map((name) => `${folder}/${name.replaceAll('\\', '/')}`),
);

const imports = sources.flatMap((file) =>
  [...readFileSync(file, 'utf8').matchAll(/(?:\bfrom |^import |\bimport\()'([^']+)'/gm)].map(([, specifier]) => ({
    file,
    specifier,
    path: specifier.startsWith('.')
      ? posix.join(posix.dirname(file), specifier)
      : specifier.startsWith('@/')
        ? specifier.slice(2)
        : null,
  })),
);

const featureOf = (path: string | null) => /^server\/features\/([^/]+)\//.exec(path ?? '')?.[1];

test('each folder imports only what it may', () => {
  const crossings = imports.filter(({ file, specifier, path }) => {
    const layer = LAYERS.find(({ folder }) => file.startsWith(folder));
    if (!layer) return true;
    return path
      ? ![layer.folder, ...layer.folders].some((folder) => path.startsWith(folder))
      : !layer.packages.test(specifier);
  });
  expect(imports.length).toBeGreaterThan(500);
  expect(crossings).toEqual([]);
});

const betweenFeatures = imports.filter(
  ({ file, path }) => featureOf(file) && featureOf(path) && featureOf(file) !== featureOf(path),
);

test('a feature reaches another only through its index', () => {
  expect(betweenFeatures.filter(({ path }) => path !== `server/features/${featureOf(path)}/index.ts`)).toEqual([]);
});

test('features depend on each other in no cycle', () => {
  const dependenciesOf = (feature: string) =>
    new Set(betweenFeatures.filter(({ file }) => featureOf(file) === feature).map(({ path }) => featureOf(path)));
  const left = new Set(sources.map(featureOf).filter(Boolean));
  for (let size = 0; size !== left.size; ) {
    size = left.size;
    for (const feature of left)
      if (![...dependenciesOf(feature)].some((other) => left.has(other))) left.delete(feature);
  }
  expect([...left]).toEqual([]);
});

test('features read the time from the one clock, except sessions, whose tokens a browser also judges', () => {
  const ownClock = /Date\.now\(|new Date\(\)|sql(<.*>)?`[^`]*(?<![{.\w])(now\(\)|current_date)/;
  const bound = sources.filter((file) => /^server\/(cli|reports|features\/(?!accounts\/auth))/.test(file));
  expect(bound.filter((file) => ownClock.test(readFileSync(file, 'utf8')))).toEqual([]);
});

test('the tax core reads no clock and no network', () => {
  const impure = /Date\.now\(|new Date\(\)|Math\.random\(|\bfetch\(|process\.env/;
  expect(sources.filter((file) => file.startsWith('server/tax/') && impure.test(readFileSync(file, 'utf8')))).toEqual(
    [],
  );
});
