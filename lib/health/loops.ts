// The loop signals. All of them look at the current turn only.
import type { HealthSettings } from '../config/health-defaults.js';
import { MINUTE, SECOND } from '../text/duration.js';
import { type Finding, quote } from './finding.js';
import { errorLine } from './inference.js';
import { type Call, has, isSame, isStale, labelOf, type Step, withTraits } from './steps.js';

type Limits = HealthSettings['loop'];

export interface Loop {
  finding: Finding;
  /** Steps after the nudge that did the same thing again. */
  strikes: number;
  /** Steps in a row that showed none of it. */
  clean: number;
}

/** Opens, escalates or winds down a loop. An agent that is trying something new gets no nearer to a pause. */
export function advance(
  loop: Loop | undefined,
  finding: Finding | undefined,
  limits: Limits,
  isNewAttempt = false,
): Loop | undefined {
  if (finding) return { finding, strikes: loop ? loop.strikes + (isNewAttempt ? 0 : 1) : 0, clean: 0 };
  return loop && loop.clean + 1 < limits.clearAfter ? { ...loop, clean: loop.clean + 1 } : undefined;
}

/** Whether a known result, got by another call, is just that call's share of bulk work. */
function isBulk(step: Step, previous: Step, turn: Step[]): boolean {
  if (has(step, 'failed')) {
    return turn.slice(-3).some((other) => other.form === step.form && !has(other, 'failed') && !has(other, 'write'));
  }
  return !has(step, 'search') && (has(step, 'receipt') || previous.form === step.form);
}

/** Marks a step by how it compares with the turn before it. */
export function judge(step: Step, turn: Step[]): Step {
  const repeat = turn.some((other) => isSame(step, other));
  const previous = turn.findLast(({ result }) => result === step.result);
  const isKnownCall = turn.some(({ call }) => call === step.call);
  // Making the same edit again is no progress, even though the file looks different each time.
  const progress = isKnownCall && !repeat && !has(step, 'write');
  const isKnownLead = step.lead !== '' && turn.some(({ lead }) => lead === step.lead);
  return withTraits(step, {
    repeat,
    progress,
    echo: !repeat && previous !== undefined && !isBulk(step, previous, turn),
    retold: isKnownLead && !progress && (isKnownCall || has(step, 'failed')),
  });
}

// A timer set to a minute may report a little early.
const TIMER_SLACK = SECOND;
export const isSlow = (gap: number, limits: Limits): boolean => gap >= limits.pollEvery - TIMER_SLACK;

export function longPoll(subject: string, waited: number, limits: Limits): Finding | undefined {
  return waited > limits.pollFor ? { signal: 'long_poll', count: Math.round(waited / MINUTE), subject } : undefined;
}

/** How many of the latest steps match the one `period` before them. */
function runLength(turn: Step[], period: number): number {
  return turn.length - 1 - turn.findLastIndex((step, index) => !isSame(step, turn[index - period]));
}

/** A loop signal: what the latest `step` of a `turn` shows, if anything. */
type Signal = (step: Step, turn: Step[], limits: Limits) => Finding | undefined;

const LONGEST_PERIOD = 10;

const cycle: Signal = (_step, turn, { repeats }) => {
  for (let period = 1; period <= LONGEST_PERIOD; period++) {
    const run = runLength(turn, period);
    const count = Math.ceil(run / period) + 1;
    if (period === 1 && count >= repeats) return { signal: 'repeat', count };
    // Going over the same ground twice is checking. A third round has to begin.
    if (period > 1 && run > period && run >= repeats) return { signal: 'cycle', count, of: period };
  }
  return undefined;
};

/** Failures, other than those of a check whose result is moving, such as tests of which ever fewer fail. */
const setbacks = (steps: Step[]): Step[] => steps.filter((step) => has(step, 'failed') && !has(step, 'progress'));

const sameError: Signal = (step, turn, { sameError: limit }) => {
  if (!has(step, 'failed')) return undefined;
  const identical = turn.slice(-2 * limit).filter(({ result }) => result === step.result).length;
  if (identical >= limit && isStale(step)) return { signal: 'same_error', count: identical };
  // Sharing only the error's main line is weaker evidence, so it takes more, and closer together.
  const similar = setbacks(turn.slice(-(limit + 3))).filter(({ error }) => error === step.error).length;
  return similar > limit ? { signal: 'same_error', count: similar } : undefined;
};

const failing: Signal = (step, turn, { failures }) => {
  const recent = turn.slice(-(failures + 2));
  const count = setbacks(recent).length;
  const isOneProbe = recent.every((other) => other.form === step.form && !isStale(other) && !has(other, 'write'));
  return has(step, 'failed') && count >= failures && !isOneProbe
    ? { signal: 'failing', count, of: recent.length }
    : undefined;
};

const TIMES_SEEN = 4;

const nothingNew: Signal = (step, turn, { nothingNew: limit }) => {
  if (!isStale(step) || turn.filter(({ result }) => result === step.result).length < TIMES_SEEN) return undefined;
  const inARow = turn.length - 1 - turn.findLastIndex((other) => !isStale(other));
  if (inARow >= limit + 2) return { signal: 'nothing_new', count: inARow, of: inARow };
  // A check that gives the same answer after each piece of real work makes up half the steps at most.
  const recent = turn.slice(-(2 * limit - 2));
  const count = recent.filter((other) => has(other, 'repeat')).length;
  return count >= limit ? { signal: 'nothing_new', count, of: recent.length } : undefined;
};

const retelling: Signal = (step, turn, { repeats }) => {
  const count = turn.filter((other) => has(other, 'retold')).length;
  return has(step, 'retold') && count > repeats ? { signal: 'retold', count } : undefined;
};

/** What the latest step of `turn`, which is `call`, shows. */
export function findLoop(turn: Step[], call: Call, limits: Limits): Finding | undefined {
  const step = turn.at(-1);
  if (!step) return undefined;
  for (const signal of [cycle, sameError, nothingNew, failing, retelling]) {
    const finding = signal(step, turn, limits);
    if (!finding) continue;
    const error = has(step, 'failed') && quote(errorLine(call.output), 72);
    return { ...finding, subject: labelOf(call), ...(error && { detail: error }) };
  }
  return undefined;
}

const FEWEST_CHANTED = 10;

/** A sentence that makes up most of one message, as when a model's decoding gets stuck. */
export function findChant(text: string): Finding | undefined {
  if (text.includes('```')) return undefined;
  const sentences = text.split(/(?<=[.!?] |[\n。！？])/).map((sentence) => sentence.trim());
  const counts = new Map<string, number>();
  for (const sentence of sentences) {
    if (/\p{L}{2}.{4}/u.test(sentence)) counts.set(sentence, (counts.get(sentence) ?? 0) + 1);
  }
  for (const [sentence, count] of counts) {
    if (count >= FEWEST_CHANTED && count * sentence.length > text.length / 2) {
      return { signal: 'same_text', count, subject: quote(sentence, 72) };
    }
  }
  return undefined;
}
