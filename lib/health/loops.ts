// The loop signals. All of them look at the current turn only.
import type { HealthSettings } from '../config/health-defaults.js';
import { MINUTE, SECOND } from '../text/duration.js';
import { type Finding, quote } from './finding.js';
import { errorLine } from './inference.js';
import { type Call, has, isSame, isStale, labelOf, type Step, withTraits } from './steps.js';

type Limits = HealthSettings['loop'];

export interface Loop {
  finding: Finding;
  /** Steps that went on with it after the nudge. */
  strikes: number;
  /** Steps in a row that showed none of it. */
  clean: number;
}

/** Opens, escalates or winds down a loop, by what the latest step showed. */
export function advance(loop: Loop | undefined, finding: Finding | undefined, limits: Limits): Loop | undefined {
  if (finding) return { finding, strikes: loop ? loop.strikes + 1 : 0, clean: 0 };
  return loop && loop.clean + 1 < limits.clearAfter ? { ...loop, clean: loop.clean + 1 } : undefined;
}

/** Marks a step that brought nothing new. The same answer for another target is bulk work, and is not marked. */
export function judge(step: Step, turn: Step[]): Step {
  const alike = turn.filter(({ result }) => result === step.result);
  const repeat = alike.some(({ call }) => call === step.call);
  const isBulk = has(step, 'failed')
    ? turn.slice(-3).some((other) => other.form === step.form && !has(other, 'failed') && !has(other, 'write'))
    : has(step, 'receipt') || alike.at(-1)?.form === step.form;
  return withTraits(step, { repeat, echo: !repeat && alike.length > 0 && !isBulk });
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

const LONGEST_PERIOD = 10;

function cycle(turn: Step[], limits: Limits): Pick<Finding, 'signal' | 'count' | 'of'> | undefined {
  for (let period = 1; period <= LONGEST_PERIOD; period++) {
    const run = runLength(turn, period);
    const count = Math.floor(run / period) + 1;
    if (period === 1 && count >= limits.repeats) return { signal: 'repeat', count };
    // Going over the same ground twice is checking. A third round has to begin.
    if (period > 1 && run > period && run >= limits.repeats) {
      return { signal: 'cycle', count: Math.ceil(run / period) + 1, of: period };
    }
  }
  return undefined;
}

/** What the latest step of `turn`, which is `call`, shows. */
export function findLoop(turn: Step[], call: Call, limits: Limits): Finding | undefined {
  const step = turn.at(-1);
  if (!step || !isStale(step)) return undefined;
  const found = (finding: Finding): Finding => ({
    ...finding,
    subject: labelOf(call),
    ...(has(step, 'failed') && { detail: quote(errorLine(call.output), 72) }),
  });

  const round = cycle(turn, limits);
  if (round) return found(round);

  const errors = turn
    .slice(-limits.sameError * (Number(process.env.EW) || 3))
    .filter((other) => other.result === step.result);
  if (has(step, 'failed') && errors.length >= limits.sameError)
    return found({ signal: 'same_error', count: errors.length });

  const recent = turn.slice(-Math.ceil(limits.nothingNew * (Number(process.env.NW) || 1.5)));
  const stale = recent.filter(isStale).length;
  const thirdTime = turn.filter(({ result }) => result === step.result).length >= 3;
  if (stale >= limits.nothingNew && thirdTime) return found({ signal: 'nothing_new', count: stale, of: recent.length });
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
