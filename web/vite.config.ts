import { randomUUID } from 'node:crypto';
import { fileURLToPath } from 'node:url';
import tailwindcss from '@tailwindcss/vite';
import react from '@vitejs/plugin-react';
import { defineConfig, type Plugin } from 'vite';
import { type BuildManifest, LATEST_BUILD_PATH, type LatestBuild, manifestPath } from './build-files.ts';
import { inlineRouteTable } from './inline-route-table.ts';

const fromRoot = (path: string) => fileURLToPath(new URL(`../${path}`, import.meta.url));

const id = randomUUID();

const buildFiles: Plugin = {
  name: 'sereno-build-files',
  generateBundle(_options, bundle) {
    const emit = (path: string, content: LatestBuild | BuildManifest) =>
      this.emitFile({ type: 'asset', fileName: path.slice(1), source: JSON.stringify(content) });
    const lazyChunks = Object.values(bundle)
      .filter((file) => file.type === 'chunk' && !file.isEntry)
      .map((file) => `/${file.fileName}`);
    emit(LATEST_BUILD_PATH, { id });
    emit(manifestPath(id), { id, lazyChunks });
  },
};

export default defineConfig({
  root: fromRoot('web'),
  publicDir: fromRoot('public'),
  plugins: [react(), tailwindcss(), buildFiles, inlineRouteTable],
  resolve: { alias: { '@': fromRoot('') } },
  define: { __BUILD_ID__: JSON.stringify(id) },
  build: { outDir: fromRoot('dist/web'), emptyOutDir: true, assetsInlineLimit: 0 },
});
