#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { asRefusal, rootCause } from '../infra/failures.ts';
import { packageVersion } from '../infra/package-files.ts';

const UNUSABLE_INPUT = 2;

const TITLES: Record<string, string> = { 'Usage:': 'Uso:', 'Options:': 'Opciones:', 'Commands:': 'Comandos:' };

/** Commander's own words are English. These never repeat a stray value, which may be a clave. */
function misuse({ code, message }: CommanderError): string {
  const name = /'([^'= ]+)/.exec(message)?.[1];
  if (code === 'commander.unknownCommand') return `No existe el comando «${name}».`;
  if (code === 'commander.excessArguments') return 'Sobran argumentos.';
  if (code === 'commander.unknownOption') return `La opción «${name}» no es válida aquí.`;
  return `Falta indicar el valor de «${name}».`;
}

const program = new Command('sereno')
  .usage('COMANDO')
  .version(packageVersion(), '-v, --version', 'Muestra la versión')
  .helpOption('-h, --help', 'Muestra esta ayuda')
  .helpCommand('help [COMANDO]', 'Muestra la ayuda de un comando')
  .configureHelp({
    styleTitle: (title) => TITLES[title] ?? title,
    styleOptionText: (text) => text.replace('[options]', '[opciones]'),
  })
  .configureOutput({ outputError: () => {} })
  .showHelpAfterError()
  .exitOverride();

/** Its file is loaded only when it runs, so that `assess` does not pay for the server. */
const command = (
  usage: string,
  does: string,
  load: () => Promise<{ run(...args: never[]): unknown }>,
  parent = program,
) =>
  parent
    .command(usage)
    .description(does)
    .action(async (...args) => void (await (await load()).run(...(args as never[]))));

/** One that reads a taxpayer's files and reports on them. */
const report: typeof command = (name, does, load) =>
  command(`${name} [RUTA...]`, does, load)
    .option('--rut <RUT>', 'El contribuyente, si ningún archivo lo dice')
    .option('--period <AAAA-MM>', 'El mes de los registros que no lo dicen')
    .option('--as-of <AAAA-MM-DD>', 'La fecha de corte; si se omite, hoy')
    .option('--json', 'Da el resultado en JSON')
    .option('--pdf <ARCHIVO>', 'Escribe además un PDF');

/** One that fills a form. */
const form: typeof command = (name, does, load) =>
  report(name, does, load)
    .option('--set <CÓDIGO=VALOR>', 'Anota un código; puede repetirse', (each, all: string[] = []) => [...all, each])
    .option('--xlsx <ARCHIVO>', 'Escribe además un Excel');

command('serve', 'Atiende la API y la aplicación web, y ejecuta las evaluaciones', () => import('./serve.ts'));
command('stop', 'Detiene el servidor que usa esta carpeta de datos', () => import('./stop.ts'));
command('worker', 'Solo ejecuta evaluaciones, sobre PostgreSQL', () => import('./worker.ts'));
report('assess', 'Evalúa a un contribuyente desde archivos, carpetas o ZIP', () => import('./assess.ts'));
form('draft', 'Hace el borrador del F29 de un mes', () => import('./draft.ts')).requiredOption(
  '--for <AAAA-MM>',
  'El mes que se declara',
);
form('year', 'Estima el F22 de un año, en los regímenes Pro Pyme', () => import('./year.ts'))
  .requiredOption('--for <AAAA>', 'El año de la renta')
  .option('--regime <RÉGIMEN>', 'pro-pyme o pro-pyme-transparent, si ningún F22 lo dice');
command('inspect <ARCHIVO>', 'Muestra lo que se lee en un archivo', () => import('./inspect.ts'))
  .option('--json', 'Da el resultado en JSON')
  .option('--rows', 'Incluye cada fila');
command(
  'check <RUT>',
  'La clave se pide aparte, sin mostrarla. Prueba cada consulta al SII, y da un informe sin datos personales',
  () => import('./sii.ts'),
  program.command('sii').description('Prueba las consultas al SII con tu clave'),
);
command(
  'measure',
  'Mide los borradores y las reglas con los datos guardados, sin RUT, nombres ni montos',
  () => import('./measure.ts'),
).option('--json', 'Da el resultado en JSON');
command('backup <ARCHIVO>', 'Respalda todos los datos', () => import('./backup.ts'));
command('restore <ARCHIVO>', 'Carga un respaldo en una base vacía', () => import('./restore.ts'));
command(
  'import <ARCHIVO>',
  'Carga una nómina del SII',
  () => import('./registry.ts'),
  program.command('registry').description('Las nóminas del SII'),
);
command('reset-password <CORREO>', 'Da una contraseña nueva a una cuenta', () => import('./reset-password.ts')).option(
  '--second-factor',
  'Quita además su verificación en dos pasos',
);
command('rotate-secret', 'Cambia el secreto y vuelve a cifrar las claves', () => import('./rotate-secret.ts'));

function fail(message: string, exitCode: number): void {
  // Exits outright: a command that failed halfway may have left threads or connections open.
  process.stderr.write(`${message}\n`, () => process.exit(exitCode));
}

// A command that a server started ends with it, even if it is killed, or it would keep the next one out of the data folder.
process.once('disconnect', () => process.exit(1)).channel?.unref();

// A reader such as `head` may close the pipe early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

await program
  .parseAsync(process.argv.length > 2 ? process.argv.slice(2) : ['--help'], { from: 'user' })
  .catch((error) => {
    const refusal = asRefusal(error);
    if (refusal) fail(refusal.message, UNUSABLE_INPUT);
    else if (!(error instanceof CommanderError)) fail(`Ocurrió un error inesperado.\n${rootCause(error).stack}`, 1);
    else if (error.exitCode)
      fail(error.code === 'commander.help' ? 'Indica un comando.' : misuse(error), UNUSABLE_INPUT);
  });
