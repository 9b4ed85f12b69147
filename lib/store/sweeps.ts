import type { ItemType, Key } from './item.js';
import type { Table } from './table.js';

/** The watchdog's latest run. */
export interface Sweep {
  at: number;
  checked: number;
  failed: number;
  /** It ran out of time and left the rest to the next run. */
  unfinished: boolean;
}

const KEY: Key = { pk: 'watchdog', sk: 'sweep' };
const SWEEP: ItemType<Sweep> = { key: () => KEY };

export const saveSweep = (table: Table, sweep: Sweep): Promise<void> => table.put(SWEEP, sweep);
export const lastSweep = (table: Table): Promise<Sweep | undefined> => table.get(SWEEP, KEY);
