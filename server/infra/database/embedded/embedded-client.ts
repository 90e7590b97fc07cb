import type { Command, Link, LinkListener, Reply } from './protocol.ts';

interface QueryOptions {
  rowMode?: 'array' | 'object';
  /** Drizzle asks for dates as text with identity functions, which cannot cross threads: only their types do. */
  parsers?: Record<number, unknown>;
}

type Results<Row> = { rows: Row[] };

/** The part of PGlite's interface that Drizzle and pg-boss use, over a link that is opened again if it is lost. */
export class EmbeddedClient {
  readonly #openLink: (listener: LinkListener) => Promise<Link>;
  readonly #waiting = new Map<number, { resolve(result: unknown): void; reject(error: Error): void }>();
  readonly #listeners = new Map<string, (payload: string) => void>();
  #link: Promise<Link> | undefined;
  #lastId = 0;
  #closed = false;

  constructor(openLink: (listener: LinkListener) => Promise<Link>) {
    this.#openLink = openLink;
  }

  query<Row>(text: string, params?: unknown[], options?: QueryOptions, tx?: number): Promise<Results<Row>> {
    const rawTypes = Object.keys(options?.parsers ?? {}).map(Number);
    return this.#ask({ op: 'query', text, params: params ?? [], rowMode: options?.rowMode, rawTypes, tx });
  }

  exec(text: string): Promise<Results<unknown>[]> {
    return this.#ask({ op: 'exec', text });
  }

  async transaction<Result>(work: (tx: Pick<EmbeddedClient, 'query'>) => Promise<Result>): Promise<Result> {
    const tx = await this.#ask<number>({ op: 'begin' });
    let result: Result;
    try {
      result = await work({ query: (text, params, options) => this.query(text, params, options, tx) });
    } catch (error) {
      await this.#ask({ op: 'rollback', tx }).catch(() => {});
      throw error;
    }
    await this.#ask({ op: 'commit', tx });
    return result;
  }

  async listen(channel: string, listener: (payload: string) => void): Promise<() => Promise<void>> {
    this.#listeners.set(channel, listener);
    await this.exec(`listen "${channel}"`);
    return async () => void this.#listeners.delete(channel);
  }

  /** `stopDatabase` is for the process that holds the folder. */
  async close(stopDatabase: boolean): Promise<void> {
    const link = this.#link;
    const stopped = link && stopDatabase ? this.#ask({ op: 'close' }) : undefined;
    this.#closed = true;
    await stopped?.catch(() => {});
    await link?.then(
      (open) => open.close(),
      () => {},
    );
  }

  async #ask<Result>(command: Command): Promise<Result> {
    if (this.#closed) throw new Error('Connection terminated');
    this.#link ??= this.#connect();
    const link = await this.#link;
    const id = ++this.#lastId;
    return new Promise((resolve, reject) => {
      link.send({ ...command, id });
      this.#waiting.set(id, { resolve: resolve as (result: unknown) => void, reject });
    });
  }

  async #connect(): Promise<Link> {
    const onLost = (reason: Error) => {
      this.#link = undefined;
      for (const { reject } of this.#waiting.values()) reject(reason);
      this.#waiting.clear();
    };
    try {
      const link = await this.#openLink({ onReply: (reply) => this.#receive(reply), onLost });
      for (const channel of this.#listeners.keys()) link.send({ op: 'exec', text: `listen "${channel}"`, id: 0 });
      return link;
    } catch (error) {
      this.#link = undefined;
      throw error;
    }
  }

  #receive(reply: Reply): void {
    if ('channel' in reply) return void this.#listeners.get(reply.channel)?.(reply.payload);
    const waiting = this.#waiting.get(reply.id);
    this.#waiting.delete(reply.id);
    if ('error' in reply) waiting?.reject(Object.assign(new Error(), reply.error));
    else waiting?.resolve(reply.result);
  }
}
