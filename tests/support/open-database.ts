import { connect } from '../../server/infra/database/connect.ts';
import { readSettings } from '../../server/infra/settings.ts';
import type { TestServer } from './server.ts';

/** A running server's database, for calling a feature's functions directly. Close it before the server stops. */
export const connectTo = (server: TestServer) => connect(readSettings(server.env), { shared: true });
