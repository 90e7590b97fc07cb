/** For a test that takes over some seven seconds. `npm test` leaves it to `npm run test:slow`. */
export const SLOW = { tag: '@slow' };
