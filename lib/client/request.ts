import type { ParamsOf, RouteName, Routes, Sent } from '../contracts/routes/index.ts';
import { EXTENSION_HEADER, fillPath, type PathValues, type QueryValue } from '../domain/route-path.ts';
import { ROUTE_TABLE } from './route-table.ts';

export type QueryOf<Name extends RouteName> = { [Field in keyof Sent<Name, 'query'>]: QueryValue };

export type BodyOf<Name extends RouteName> = Routes[Name] extends { form: true }
  ? NonNullable<Sent<Name, 'body'>> | FormData
  : Sent<Name, 'body'>;

/** A part may be left out where the route needs nothing of it. */
type Part<Key extends string, Value> = [undefined] extends [Value]
  ? { [key in Key]?: Value }
  : Record<string, never> extends Value
    ? { [key in Key]?: Value }
    : { [key in Key]: Value };

export type InputOf<Name extends RouteName> = Part<'params', ParamsOf<Name>> &
  Part<'query', QueryOf<Name>> &
  Part<'body', BodyOf<Name>>;

/** What any route's input is to the code that sends it. */
export type AnyInput = PathValues & { body?: unknown };

export const pathOf = (name: RouteName, input: AnyInput = {}): string => fillPath(ROUTE_TABLE[name].at, input);

const stated = new Headers();

/** An extension calls this before its first request, or the server asks it to update. */
export const stateExtensionVersion = (version: string): void => stated.set(EXTENSION_HEADER, version);

/** The arguments of `fetch` for a route. */
export function requestFor(server: string, name: RouteName, input: AnyInput, init: RequestInit, token?: string) {
  const { body } = input;
  const [method] = ROUTE_TABLE[name].at.split(' ');
  const headers = new Headers(stated);
  if (token) headers.set('authorization', `Bearer ${token}`);
  if (body !== undefined && !(body instanceof FormData)) headers.set('content-type', 'application/json');
  const payload = body instanceof FormData ? body : JSON.stringify(body);
  return [server + pathOf(name, input), { method, headers, body: payload, cache: 'no-store', ...init }] as const;
}
