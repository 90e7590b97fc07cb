import type { SocketEvents } from '../../../lib/contracts/socket.ts';

type Emit = <Name extends keyof SocketEvents>(id: string, name: Name, payload: SocketEvents[Name]) => void;

/** Reaches sockets on every node. Call it after the transaction commits. */
export interface Events {
  toWorkspace: Emit;
  toUser: Emit;
  endSessions(sessionIds: string[]): void;
}
