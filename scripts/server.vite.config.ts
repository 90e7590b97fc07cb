import { dirname, relative, resolve } from 'node:path';
import { defineConfig, type Plugin } from 'vite';

/** A file that the code names by its URL, to start a thread or a process on it, becomes an entry of its own. */
const threadEntries: Plugin = {
  name: 'thread-entries',
  transform(code, importer) {
    return code.replace(/new URL\(["'](\.[^"']+)\.js["'], import\.meta\.url\)/g, (_, path) => {
      const source = resolve(dirname(importer), path);
      const fileName = `${relative('server', source).replace(/\W/g, '-')}.js`;
      this.emitFile({ type: 'chunk', id: `${source}.ts`, fileName, preserveSignature: 'strict' });
      return `new URL('./${fileName}', import.meta.url)`;
    });
  },
};

// Bundled, since each command and each thread would otherwise load hundreds of small modules.
export default defineConfig({
  plugins: [threadEntries],
  publicDir: false,
  logLevel: 'warn',
  build: {
    ssr: 'server/cli/main.ts',
    target: 'node20',
    outDir: 'dist/server/cli',
    // V8 folds a top-level `const` into the readers' loops, and not a `var`.
    rolldownOptions: { output: { chunkFileNames: '[name]-[hash].js', topLevelVar: false } },
  },
});
