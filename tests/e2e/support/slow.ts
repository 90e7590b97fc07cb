/** For a test that takes over some five seconds. `npm test` leaves it to `npm run test:slow`. */
export const SLOW = { tag: '@slow' };
