import type { PGlite } from '@electric-sql/pglite';
import type { Mutex } from 'async-mutex';
import type { Reply, Request } from './protocol.ts';

const asText = (value: string) => value;

/** Serves one client's requests. A transaction keeps the turn from its `begin` to its end. */
export function clientSession(pglite: PGlite, turns: Mutex, reply: (reply: Reply) => void) {
  let open: { id: number; endTurn(): void } | undefined;
  let gone = false;

  async function finish(statement: 'commit' | 'rollback') {
    const ending = open;
    open = undefined;
    try {
      // A commit after a failed statement would roll back in silence.
      if (statement === 'commit') await pglite.exec('select 1; commit').catch(rollBackAndThrow);
      else await pglite.exec('rollback');
    } finally {
      ending?.endTurn();
    }
  }

  async function rollBackAndThrow(error: Error): Promise<never> {
    await pglite.exec('rollback');
    throw error;
  }

  async function perform(request: Request): Promise<unknown> {
    if ('tx' in request && request.tx !== undefined && request.tx !== open?.id)
      throw new Error('The transaction has ended');
    switch (request.op) {
      case 'query': {
        const parsers = Object.fromEntries(request.rawTypes.map((type) => [type, asText]));
        const run = () => pglite.query(request.text, request.params, { rowMode: request.rowMode, parsers });
        return request.tx === undefined ? turns.runExclusive(run) : run();
      }
      case 'exec':
        return turns.runExclusive(() => pglite.exec(request.text).catch(rollBackAndThrow));
      case 'begin':
        open = { endTurn: await turns.acquire(), id: request.id };
        await pglite.exec('begin');
        return gone ? finish('rollback') : request.id;
      case 'commit':
      case 'rollback':
        return finish(request.op);
      case 'close':
        return turns.acquire().then(() => pglite.close());
    }
  }

  return {
    async receive(request: Request): Promise<void> {
      try {
        reply({ id: request.id, result: await perform(request) });
      } catch (thrown) {
        const error = thrown as Error & { code?: string; constraint?: string };
        reply({ id: request.id, error: { message: error.message, code: error.code, constraint: error.constraint } });
      }
    },
    async end(): Promise<void> {
      gone = true;
      if (open) await finish('rollback');
    },
  };
}
