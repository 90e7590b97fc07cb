import { jwtDecode } from 'jwt-decode';
import type { TokenClaims } from '../contracts/auth.ts';
import type { SessionUser } from './host.ts';

function claimsOf(token: string): Partial<TokenClaims> {
  try {
    return jwtDecode<Partial<TokenClaims> | null>(token) ?? {};
  } catch {
    return {};
  }
}

/** A missing token, or one with no expiry, counts as expired. */
export function isExpired(token: string | null, now = Date.now()): boolean {
  const expiry = token ? claimsOf(token).exp : undefined;
  return typeof expiry !== 'number' || now >= expiry * 1000;
}

export function userOf(token: string): SessionUser | null {
  const { sub, email = '', name = '', role = 'member' } = claimsOf(token);
  return sub ? { id: sub, email, name, role } : null;
}
