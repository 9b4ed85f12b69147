declare module 'dynalite' {
  import type { Server } from 'node:http';
  export default function dynalite(options: { path?: string; createTableMs?: number }): Server;
}

declare module 'dynalite/db/index.js' {
  const db: {
    getIndexActions(
      indexes: unknown[],
      before: null,
      item: unknown,
      table: unknown,
    ): { puts: { index: string; key: string; item: object }[] };
  };
  export default db;
}
