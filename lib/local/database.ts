import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import type { RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { promisify } from 'node:util';
import type { DynamoDBClientConfig } from '@aws-sdk/client-dynamodb';
import dynalite from 'dynalite';
import { createDynamoClient } from '../store/client.js';
import { createTables } from '../store/create-tables.js';
import type { TableNames } from '../store/tables.js';

export const LOCAL_TABLES: TableNames = { state: 'state', tokens: 'tokens' };

export interface Database {
  /** What a real DynamoDB client needs to reach it. */
  clientConfig: DynamoDBClientConfig;
  close(): Promise<void>;
}

/** An embedded DynamoDB with the tables in place: on disk at `path`, or else in memory. */
export async function startDatabase(path?: string): Promise<Database> {
  const server = dynalite({ path, createTableMs: 0 });
  const [handle] = server.listeners('request') as RequestListener[];
  // dynalite checks no signature, so the key id is the password that keeps the machine's other users out.
  const accessKeyId = randomBytes(16).toString('hex');
  server.removeAllListeners('request').on('request', (request, response) => {
    if (!request.headers.authorization?.includes(`Credential=${accessKeyId}/`))
      return void response.writeHead(403).end();
    handle?.(request, response);
    // dynalite would end the process when a client hangs up.
    request.removeAllListeners('error');
  });
  // Only we connect, and a socket closed as it is reused would fail a write.
  server.keepAliveTimeout = 0;
  await once(server.listen(0, '127.0.0.1'), 'listening');

  const clientConfig: DynamoDBClientConfig = {
    endpoint: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    region: 'us-east-1',
    credentials: { accessKeyId, secretAccessKey: 'local' },
    // The user's own AWS settings must not apply to this store.
    defaultsMode: 'standard',
    useFipsEndpoint: false,
    useDualstackEndpoint: false,
  };
  const client = createDynamoClient(clientConfig);
  await createTables(client, LOCAL_TABLES).finally(() => client.destroy());
  return {
    clientConfig,
    async close() {
      const closed = promisify(server.close.bind(server))();
      server.closeAllConnections();
      await closed;
    },
  };
}
