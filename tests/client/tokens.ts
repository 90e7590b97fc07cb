let issued = 0;

/** An unsigned token, each different from the last. The client only ever decodes one. */
export function tokenWith(claims: object = {}) {
  const exp = Math.floor(Date.now() / 1000) + 900;
  const payload = { sub: 'u1', name: 'Ana Muñoz', email: 'ana@estudio.example', role: 'admin', exp, ...claims };
  return `e30.${Buffer.from(JSON.stringify(payload)).toString('base64url')}.${++issued}`;
}
