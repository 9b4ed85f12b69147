import type { HealerSettings } from '../config/models.js';
import { type Failure, isDecisive } from './classify.js';

export interface ProbeResult {
  model: string;
  /** False when no whole reply came, so that the fault may be on our side. */
  replied: boolean;
  /** Undefined when the probe passed. */
  failure?: Failure;
  latencyMs?: number;
  flaw?: 'slow' | 'off_script';
}

/** What probes have shown of one model. */
export interface ModelRecord {
  checkedAt: number;
  /** Probes running that failed, and that passed. */
  failures: number;
  passes: number;
  passedAt?: number;
  /** Set from the failure that took it down until it has passed `restoreAfter` probes running. */
  down?: { since: number; by: Failure };
  /** The latest, until the model is well again. */
  failure?: Failure;
  latencyMs?: number;
  flaw?: ProbeResult['flaw'];
}

export type Health = 'healthy' | 'degraded' | 'down' | 'unknown';

export function healthOf(record: ModelRecord | undefined): Health {
  if (record?.down) return 'down';
  if (record?.failures) return 'degraded';
  // A fault in our own request says nothing of the model.
  if (!record?.passes || record.failure) return 'unknown';
  return record.flaw ? 'degraded' : 'healthy';
}

type Thresholds = Pick<HealerSettings, 'switchAfter' | 'restoreAfter'>;

const NEVER_PROBED: ModelRecord = { checkedAt: 0, failures: 0, passes: 0 };

/** Keeps a failure for people to read, without holding it against the model. */
export const noteFailure = (record: ModelRecord = NEVER_PROBED, failure: Failure, now: number): ModelRecord => ({
  ...record,
  checkedAt: now,
  failure,
});

export function recordProbe(
  record: ModelRecord = NEVER_PROBED,
  { failure, latencyMs, flaw }: ProbeResult,
  { switchAfter, restoreAfter }: Thresholds,
  now: number,
): ModelRecord {
  if (!failure) {
    const passes = record.passes + 1;
    const stillDown = record.down && passes < restoreAfter && { down: record.down, failure: record.failure };
    return { checkedAt: now, passedAt: now, failures: 0, passes, latencyMs, flaw, ...stillDown };
  }
  if (failure.class === 'request') return noteFailure(record, failure, now);

  const failures = record.failures + 1;
  const isDown = record.down || isDecisive(failure) || failures >= switchAfter;
  // `since` dates the present trouble: a model on the same key must pass after it to be trusted.
  const isSameTrouble = record.down && record.failures > 0 && record.down.by.wholeKey === failure.wholeKey;
  const since = (isSameTrouble && record.down?.since) || now;
  const down = isDown ? { since, by: failure } : undefined;
  return { checkedAt: now, passedAt: record.passedAt, failures, passes: 0, failure, down };
}
