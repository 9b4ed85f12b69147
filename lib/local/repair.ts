// dynalite writes an item and its index rows one by one, so a crash can leave rows stale or missing,
// and a missing row would be a session that the watchdog never looks at. This reads dynalite's own layout,
// which is why its version is pinned.
import db from 'dynalite/db/index.js';
import { Level } from 'level';

interface StoredTable {
  TableName: string;
  TableStatus: string;
  GlobalSecondaryIndexes?: unknown[];
}

const startingWith = (prefix: string): { gte: string; lt: string } => ({ gte: prefix, lt: `${prefix}\uffff` });
const ROWS_A_BATCH = 1000;

/** Builds every index afresh from the items. The store must not be open. */
export async function rebuildIndexes(path: string): Promise<void> {
  const level = new Level<string, object>(path, { valueEncoding: 'json' });
  try {
    for (const [tableKey, stored] of await level.iterator(startingWith('table~')).all()) {
      const table = stored as StoredTable;
      const rowsOf = `index-global~${table.TableName}~`;
      // A crash during the very first start leaves a table for ever being created.
      await level.put(tableKey, { ...table, TableStatus: 'ACTIVE' });
      await level.clear(startingWith(rowsOf));
      let batch = level.batch();
      for await (const item of level.values(startingWith(`item-${table.TableName}~`))) {
        const { puts } = db.getIndexActions(table.GlobalSecondaryIndexes ?? [], null, item, table);
        for (const row of puts) batch.put(`${rowsOf}${row.index}~${row.key}`, row.item);
        if (batch.length < ROWS_A_BATCH) continue;
        await batch.write();
        batch = level.batch();
      }
      await batch.write();
    }
  } finally {
    await level.close();
  }
}
