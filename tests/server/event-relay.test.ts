import { pino } from 'pino';
import { expect, onTestFinished, test } from 'vitest';
import { createHub } from '../../server/infra/socket/hub.ts';
import { eventually } from '../support/eventually.ts';
import { startServer } from '../support/server.ts';
import { DEFAULT_DATABASE } from '../support/storage.ts';

test.runIf(DEFAULT_DATABASE === 'postgres')(
  "events of every size around NOTIFY's limit reach another node",
  async () => {
    const server = await startServer();
    const hub = createHub({ kind: 'postgres', url: server.env.DATABASE_URL }, pino({ level: 'silent' }));
    onTestFinished(() => hub.close().then(server.stop));
    const user = await server.signUp();
    const socket = await user.socket();
    const sizes = Array.from({ length: 300 }, (_, index) => 7700 + index);
    for (const size of sizes) hub.events.toUser(user.userId, 'uploadProgress', { uploadId: 'x'.repeat(size) });
    const received = () => socket.events.map(({ payload }) => payload.uploadId.length).sort();
    await eventually(() => received().length === sizes.length);
    expect(received()).toEqual(sizes);
  },
);
