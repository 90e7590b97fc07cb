// Builds the Windows installer on any system that has `micromamba` and `makensis`.
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { buildIfStale, installIfStale, run } from '../steps.js';

/** The lines of Node.js that still get security fixes. The newest release that conda-forge has is taken. */
const NODE = 'nodejs=22.*|24.*';
/** The password hash needs them, a clean Windows lacks them, and they are looked for only beside the module. */
const RUNTIME_DLLS = ['vcruntime140.dll', 'vcruntime140_1.dll'];
const HASH_MODULE = 'node_modules/@node-rs/argon2-win32-x64-msvc';

const { version, files } = JSON.parse(readFileSync('package.json', 'utf8'));
const work = resolve('.output/installer');
const [conda, stage] = [join(work, 'conda'), join(work, 'Sereno')];
const app = join(stage, 'app');

function addNode() {
  run(`micromamba create -qy -p "${conda}" -c conda-forge --platform win-64 --no-deps "${NODE}" vc14_runtime`);
  cpSync(join(conda, 'node.exe'), join(stage, 'node.exe'));
  for (const name of RUNTIME_DLLS) cpSync(join(conda, name), join(app, HASH_MODULE, name));
  for (const record of readdirSync(join(conda, 'conda-meta')).filter((name) => name.endsWith('.json'))) {
    const { name, extracted_package_dir } = JSON.parse(readFileSync(join(conda, 'conda-meta', record), 'utf8'));
    cpSync(join(extracted_package_dir, 'info/licenses'), join(app, 'licenses', name), { recursive: true });
  }
}

function addSereno() {
  for (const path of [...files, 'LICENSE', 'package.json', 'package-lock.json', '.npmrc'])
    cpSync(path, join(app, path), { recursive: true });
  run(`npm ci --prefix "${app}" --os=win32 --cpu=x64 --omit=dev --ignore-scripts --no-bin-links --no-audit --no-fund`);
}

/** An icon file may be a header and one PNG. */
function writeIcon() {
  const png = readFileSync('public/icon/128.png');
  const header = Buffer.from([0, 0, 1, 0, 1, 0, 128, 128, 0, 0, 1, 0, 32, 0, 0, 0, 0, 0, 22, 0, 0, 0]);
  header.writeUInt32LE(png.length, 14);
  writeFileSync(join(work, 'sereno.ico'), Buffer.concat([header, png]));
}

installIfStale();
buildIfStale();
rmSync(work, { recursive: true, force: true });
mkdirSync(app, { recursive: true });
addSereno();
addNode();
writeIcon();
const output = resolve(`.output/Sereno-${version}-instalador.exe`);
for (const script of ['launcher', 'installer'])
  run(
    `makensis -V2 -WX -INPUTCHARSET UTF8 -DVERSION=${version} "-DWORK=${work}" "-DOUTPUT=${output}" scripts/installer/${script}.nsi`,
  );
console.log(`El instalador está en ${output}`);
