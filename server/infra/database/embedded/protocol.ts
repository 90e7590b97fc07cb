/** What a client asks of the thread that holds the embedded database. `tx` is the id of a `begin`. */
export type Command =
  | { op: 'query'; text: string; params: unknown[]; rowMode?: 'array' | 'object'; rawTypes: number[]; tx?: number }
  | { op: 'exec'; text: string }
  | { op: 'begin' }
  | { op: 'commit' | 'rollback'; tx: number }
  | { op: 'close' };

export type Request = Command & { id: number };

export type Reply =
  | { id: number; result: unknown }
  | { id: number; error: { message: string; code?: string; constraint?: string } }
  | { channel: string; payload: string };

/** One end of a connection: to a thread in this process, or to the process that holds the data folder. */
export interface Link {
  send(request: Request): void;
  close(): Promise<void>;
}

export interface LinkListener {
  onReply(reply: Reply): void;
  onLost(reason: Error): void;
}
