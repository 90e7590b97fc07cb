import type { z } from 'zod';
import type { Rut } from '../domain/rut.ts';
import type { account } from './auth.ts';
import type { SocketEvents } from './socket.ts';

export type SessionUser = Pick<z.infer<typeof account>, 'id' | 'email' | 'name' | 'role'>;

/** A user stays signed in while the server is out of reach: only the server's refusal ends a session. */
export interface SessionState {
  user: SessionUser | null;
}

export type RealtimeEvent =
  | { [Name in keyof SocketEvents]: { type: Name; payload: SocketEvents[Name] } }[keyof SocketEvents]
  /** Events may have been missed before each `online: true`. */
  | { type: 'connection'; online: boolean };

export interface SeenRut {
  rut: Rut;
  /** The name printed beside it. */
  name: string | null;
}

/** The page of the SII that stands beside the panel. */
export interface SiiPage {
  tabId: number;
  /** The likeliest subject of the page first. */
  ruts: SeenRut[];
  isF29Form: boolean;
}

/** A table of the page, as a person would copy it. */
export interface PageTable {
  kind: 'giros' | 'fees';
  text: string;
}

/** What a page shows that Sereno can read. */
export interface PageOffer {
  f29: boolean;
  table: PageTable['kind'] | null;
}

/** What a click outside the panel asked for. */
export type Intent = ({ type: 'open-rut' } & SeenRut) | { type: 'open-path'; path: string };
