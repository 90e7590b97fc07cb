#!/usr/bin/env node
import { asRefusal, rootCause } from '../infra/failures.ts';

interface Command {
  usage: string;
  does: string;
  /** Lazy, so that `assess` does not pay for the server. */
  load(): Promise<{ run(args: string[]): Promise<void> }>;
}

const COMMANDS: Record<string, Command> = {
  serve: {
    usage: '',
    does: 'Atiende la API y la aplicación web, y ejecuta las evaluaciones',
    load: () => import('./serve.ts'),
  },
  worker: { usage: '', does: 'Solo ejecuta evaluaciones, sobre PostgreSQL', load: () => import('./worker.ts') },
  assess: {
    usage: 'RUTA… [--rut RUT] [--period AAAA-MM] [--as-of AAAA-MM-DD] [--json] [--pdf ARCHIVO]',
    does: 'Evalúa a un contribuyente desde archivos, carpetas o ZIP, sin servidor',
    load: () => import('./assess.ts'),
  },
  draft: {
    usage: 'RUTA… --for AAAA-MM [--set CÓDIGO=VALOR]… [--as-of AAAA-MM-DD] [--json] [--pdf ARCHIVO] [--xlsx ARCHIVO]',
    does: 'Hace el borrador del F29 de un mes, con los mismos archivos que assess',
    load: () => import('./draft.ts'),
  },
  inspect: {
    usage: 'ARCHIVO [--json] [--rows]',
    does: 'Muestra lo que se lee en un archivo',
    load: () => import('./inspect.ts'),
  },
  sii: {
    usage: 'check RUT',
    does: 'Prueba cada consulta al SII con tu clave, y da un informe sin datos personales',
    load: () => import('./sii.ts'),
  },
  backup: { usage: 'ARCHIVO', does: 'Respalda todos los datos', load: () => import('./backup.ts') },
  restore: { usage: 'ARCHIVO', does: 'Carga un respaldo en una base vacía', load: () => import('./restore.ts') },
  registry: { usage: 'import ARCHIVO', does: 'Carga una nómina del SII', load: () => import('./registry.ts') },
  'reset-password': {
    usage: 'CORREO',
    does: 'Da una contraseña nueva a una cuenta',
    load: () => import('./reset-password.ts'),
  },
  'rotate-secret': {
    usage: '',
    does: 'Cambia el secreto y vuelve a cifrar las claves',
    load: () => import('./rotate-secret.ts'),
  },
};

const UNUSABLE_INPUT = 2;

const describe = (name: string, { usage, does }: Command) => `  ${`sereno ${name} ${usage}`.trim()}\n      ${does}`;

const help = () =>
  `Uso:\n${Object.entries(COMMANDS)
    .map(([name, command]) => describe(name, command))
    .join('\n')}`;

function fail(message: string, exitCode: number): void {
  // Exits outright: a command that failed halfway may have left threads or connections open.
  process.stderr.write(`${message}\n`, () => process.exit(exitCode));
}

async function main([name = '--help', ...args]: string[]): Promise<void> {
  if (['--help', '-h', 'help'].includes(name)) return console.log(help());
  if (['--version', '-v'].includes(name))
    return console.log((await import('../infra/package-files.ts')).packageVersion());
  const command = Object.hasOwn(COMMANDS, name) ? COMMANDS[name] : undefined;
  if (!command) return fail(`No existe el comando «${name}».\n${help()}`, UNUSABLE_INPUT);
  const usage = `Uso:\n${describe(name, command)}`;
  if (args.includes('--help') || args.includes('-h')) return console.log(usage);
  try {
    await (await command.load()).run(args);
  } catch (error) {
    const cause = rootCause(error);
    if (String(cause.code).startsWith('ERR_PARSE_ARGS')) {
      const argument = /'([^' ]+)/.exec(cause.message)?.[1];
      return fail(`El argumento «${argument}» no es válido aquí, o le falta su valor.\n${usage}`, UNUSABLE_INPUT);
    }
    const refusal = asRefusal(error);
    if (refusal)
      return fail(refusal.code === 'usage' ? `${refusal.message}\n${usage}` : refusal.message, UNUSABLE_INPUT);
    fail(`Ocurrió un error inesperado.\n${cause.stack}`, 1);
  }
}

// A reader such as `head` may close the pipe early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

await main(process.argv.slice(2));
