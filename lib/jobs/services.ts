import type { Bus } from '../channels/bus/bus.js';
import type { Config } from '../config/settings.js';
import type { SecretReader } from '../net/secrets.js';
import type { Sleep } from '../session/session.js';
import type { Store } from '../store/store.js';
import type { Clock } from '../text/clock.js';

/** The message is ours and fixed; agents' text goes in the fields. */
type LogLine = (message: string, fields?: Record<string, unknown>) => void;

export interface Log {
  info: LogLine;
  warn: LogLine;
  error: LogLine;
}

/** All that routes and jobs know of the world. Lambda and `guardian serve` each supply their own. */
export interface Services {
  config: Config;
  store: Store;
  bus: Bus;
  secrets: SecretReader;
  clock: Clock;
  log: Log;
  sleeps(): readonly Sleep[];
}
