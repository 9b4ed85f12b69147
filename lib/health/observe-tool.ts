import type { HealthSettings } from '../config/health-defaults.js';
import type { EventOf } from '../events/schema.js';
import { MINUTE, SECOND } from '../text/duration.js';
import { matching, recordMatches } from './detectors.js';
import { quote } from './finding.js';
import { advance, findLoop, isSlow, judge, longPoll } from './loops.js';
import { addMark, type Mark, permissionMark } from './marks.js';
import { average, type Health, turnOf } from './state.js';
import { type Call, has, isSame, isStale, labelOf, pack, readCall, type Step, withTraits } from './steps.js';
import { isOffTopic } from './topic.js';

const STEPS_KEPT = 30;
const STEPS_SHOWN = 5;
// One long build should not pass for a slower agent.
const LONGEST_PACE = 5 * MINUTE;

function show({ shown }: Health, call: Call, repeating: boolean): Health['shown'] {
  const step = {
    name: quote(call.name, 32),
    excerpt: quote(call.target, 56),
    ok: !has(call.step, 'failed'),
    repeating,
  };
  return [...shown, step].slice(-STEPS_SHOWN);
}

/** The same successful call again, after a good wait or one that has doubled; or a silent wait between two such. */
function isPolling(health: Health, step: Step, last: Step | undefined, gap: number, settings: HealthSettings): boolean {
  if (!health.clock || has(step, 'failed')) return false;
  const isBackingOff = health.clock.gap >= SECOND && gap >= health.clock.gap * 1.9;
  return isSame(step, last) && (isSlow(gap, settings.loop) || isBackingOff);
}

function watchForLoops(health: Health, call: Call, settings: HealthSettings, at: number): Health {
  const limits = settings.loop;
  const earlier = turnOf(health);
  const gap = Math.max(0, at - (health.clock?.at ?? at));

  if (isPolling(health, call.step, earlier.at(-1), gap, settings)) {
    // A poll takes no place in the window: it is neither progress nor a sign of trouble.
    const pollingSince = health.clock?.pollingSince ?? at - gap;
    const loop = advance(health.loop, longPoll(labelOf(call), at - pollingSince, limits), limits);
    return { ...health, loop, said: [], clock: { at, gap, pollingSince }, shown: show(health, call, false) };
  }

  const offTask = isOffTopic(health.topic, `${call.name} ${call.input} ${call.output}`);
  const step = withTraits(judge(call.step, earlier), { offTask });
  const pollingSince = isSame(step, earlier.at(-1)) ? health.clock?.pollingSince : undefined;
  return {
    ...health,
    steps: [...health.steps, pack(step)].slice(-STEPS_KEPT),
    turn: Math.min(health.turn + 1, STEPS_KEPT),
    shown: show(health, call, isStale(step)),
    said: [],
    clock: { at, gap, pollingSince },
    pace: health.clock ? average(health.pace, Math.min(gap, LONGEST_PACE)) : health.pace,
    loop: advance(health.loop, findLoop([...earlier, step], call, limits), limits),
  };
}

export function observeTool(health: Health, event: EventOf<'tool'>, settings: HealthSettings, at: number): Health {
  const call = readCall(event, at);
  const matched = matching(settings.detectors, call);
  const marks: Mark[] = ['step'];
  if (event.risk) marks.push(permissionMark(event.risk));
  if (matched.length > 0) marks.push('rule_trigger');
  return {
    ...watchForLoops(health, call, settings, at),
    marks: marks.reduce((all, mark) => addMark(all, mark, settings.quality.window), health.marks),
    matches: recordMatches(health.matches, settings.detectors, matched),
  };
}
