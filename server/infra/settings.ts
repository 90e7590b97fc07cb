import { resolve } from 'node:path';
import envPaths from 'env-paths';
import { z } from 'zod';
import { Refusal } from './refusal.ts';

const whole = (min: number, max = 2 ** 31 - 1) => z.coerce.number().int().min(min).max(max);
const commaList = z.string().transform((text) =>
  text
    .split(',')
    .map((item) => item.trim())
    .filter(Boolean),
);

const environment = z.object({
  HOST: z.string().default('127.0.0.1'),
  PORT: whole(0, 65_535).default(8720),
  SERENO_DATA_DIR: z.string().optional(),
  DATABASE_URL: z.string().optional(),
  SERENO_SECRET: z.string().optional(),
  SERENO_NEW_SECRET: z.string().optional(),
  SERENO_SIGNUP: z.enum(['first', 'open']).default('first'),
  SERENO_SOURCES: z.union([z.enum(['off', 'live']), z.url({ protocol: /^https?$/ })]).optional(),
  SERENO_SII_PACE_MS: whole(0).default(1200),
  SERENO_ACCESS_TTL_S: whole(1).default(900),
  /** Only checked here: the clock reads it, also for commands that take no other setting. */
  SERENO_CLOCK_OFFSET_MS: z.coerce.number().int().optional(),
  SERENO_ALLOWED_HOSTS: commaList.default([]),
  SERENO_TRUST_PROXY: commaList.default(['loopback']),
  SERENO_LOG_LEVEL: z
    .enum(['silent', 'error', 'warn', 'info', 'debug'])
    .default(process.stderr.isTTY ? 'warn' : 'info'),
  SERENO_PLAN_NAME: z.string().optional(),
  SERENO_MAX_SUBJECTS: whole(0).optional(),
  SERENO_MAX_MEMBERS: whole(1).optional(),
  SERENO_MAX_RUNS_PER_MONTH: whole(0).optional(),
});

export type Settings = ReturnType<typeof readSettings>;

export function readSettings(variables: NodeJS.ProcessEnv = process.env) {
  const parsed = environment.safeParse(Object.fromEntries(Object.entries(variables).filter(([, value]) => value)));
  if (!parsed.success) {
    const names = parsed.error.issues.map((issue) => issue.path[0]).join(', ');
    throw new Refusal(400, 'bad-setting', `El valor de ${names} no es válido. Revisa docs/settings.md.`);
  }
  const env = parsed.data;
  return {
    host: env.HOST,
    port: env.PORT,
    dataDir: resolve(env.SERENO_DATA_DIR ?? envPaths('sereno', { suffix: '' }).data),
    databaseUrl: env.DATABASE_URL,
    secret: env.SERENO_SECRET,
    newSecret: env.SERENO_NEW_SECRET,
    signup: env.SERENO_SIGNUP,
    /** Undefined leaves it to each workspace's admin; else `off`, `live`, or an origin that stands in for every host. */
    sources: env.SERENO_SOURCES,
    siiPaceMs: env.SERENO_SII_PACE_MS,
    accessTtlSeconds: env.SERENO_ACCESS_TTL_S,
    allowedHosts: env.SERENO_ALLOWED_HOSTS,
    trustedProxies: env.SERENO_TRUST_PROXY,
    logLevel: env.SERENO_LOG_LEVEL,
    planName: env.SERENO_PLAN_NAME,
    limits: {
      riskSubjects: env.SERENO_MAX_SUBJECTS ?? null,
      members: env.SERENO_MAX_MEMBERS ?? null,
      pipelinesPerMonth: env.SERENO_MAX_RUNS_PER_MONTH ?? null,
    },
  };
}
