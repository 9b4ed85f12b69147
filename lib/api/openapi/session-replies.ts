import * as z from 'zod/mini';
import { ACTIONS, INCIDENT_KINDS } from '../../events/kinds.js';
import { STATES } from '../../events/schema.js';
import type { Dimension } from '../../health/report.js';
import type { FilterResult } from '../../language/reply.js';
import { SEVERITIES } from '../../notices/incident.js';
import { LOCALES } from '../../text/locale.js';
import type { DeepView } from '../deep-check.js';
import type { Verdict } from '../events.js';
import type { HealthView } from '../health.js';
import type { AgentView, IncidentView, SessionView, StatusView } from '../views.js';
import { boolean, count, maybeNumber, maybeString, maybeTime, number, oneOf, reply, string, time } from './shapes.js';

const { array, nullable, object, optional } = z;
const action = oneOf(...ACTIONS);
const severity = oneOf(...SEVERITIES);
const kind = oneOf(...INCIDENT_KINDS);
const trend = oneOf('stable', 'improving', 'declining', 'critical');
const riskLevel = oneOf('HEALTHY', 'WARNING', 'CRITICAL', 'EMERGENCY');

export const verdict = reply<Verdict>()('Verdict', {
  action,
  reason: maybeString,
  advice: maybeString,
  model: maybeString,
  reply: maybeString,
  check: optional(string),
});

const session = reply<SessionView>()('Session', {
  session: string,
  state: oneOf(...STATES),
  task: maybeString,
  events: count,
  lastSeenAt: maybeTime,
  lastProgressAt: maybeTime,
  action,
  incidents: array(kind),
  queue: object({ waiting: count, processing: count, doneToday: count, timedOutToday: count }),
  severity,
  startedAt: maybeTime,
  tool: maybeString,
  quality: number,
  risk: number,
  model: maybeString,
  costUsd: number,
  attended: boolean,
  paused: boolean,
  snoozedUntil: maybeTime,
  text: string,
});

export const status = reply<StatusView>()('Status', {
  agent: string,
  text: string,
  sessions: array(session),
  paused: boolean,
  next: maybeString,
});

export const agent = reply<AgentView>()('Agent', {
  agent: string,
  severity,
  paused: boolean,
  snoozedUntil: maybeTime,
  model: maybeString,
  session: nullable(session),
});

export const incident = reply<IncidentView>()('Incident', {
  id: string,
  agent: string,
  session: string,
  kind,
  openedAt: time,
  resolvedAt: maybeTime,
  text: string,
  severity,
  task: maybeString,
  evidence: string,
  ending: nullable(oneOf('recovered', 'failed', 'resumed', 'reset', 'abandoned')),
  announced: boolean,
  deliveries: optional(array(object({ channel: string, state: oneOf('open', 'reminder', 'resolved'), at: maybeTime }))),
});

const dimension = reply<Dimension>()('Dimension', { score: maybeNumber, weight: number, evidence: array(string) });

export const health = reply<HealthView>()('Health', {
  agent: string,
  session: string,
  task: maybeString,
  lang: oneOf(...LOCALES),
  quality: object({
    score: number,
    level: oneOf('excellent', 'good', 'warning', 'critical'),
    trend,
    dimensions: object({ errors: dimension, roleDrift: dimension, permissions: dimension, cache: dimension }),
    anomalies: array(object({ dimension: string, evidence: string, advice: string })),
  }),
  risk: object({
    score: number,
    level: riskLevel,
    trend,
    dimensions: object({
      stuck: dimension,
      drift: dimension,
      hallucination: dimension,
      contextDecay: dimension,
      velocityDrop: dimension,
    }),
    criticalInSeconds: maybeNumber,
  }),
  advice: array(string),
  concerns: array(object({ kind, action, evidence: string })),
  contextUsed: maybeNumber,
  suggestDeep: boolean,
  steps: array(object({ name: string, excerpt: string, ok: boolean, repeating: boolean })),
  history: array(z.tuple([number, number, number]).check(z.describe('Epoch milliseconds, quality and risk.'))),
  interval: nullable(count),
});

export const deepCheck = reply<DeepView>()('DeepCheck', {
  evaluator: maybeString,
  risk: number,
  level: riskLevel,
  summary: string,
  advice: array(string),
  localRisk: number,
  failures: array(object({ evaluator: string, reason: string })),
  text: string,
});

export const filtered = reply<FilterResult>()('Filtered', {
  text: string,
  changed: boolean,
  lang: string,
  detected: string,
  action: oneOf('send', 'regenerate'),
  findings: array(
    object({
      kind: oneOf('word', 'line'),
      start: count,
      end: count,
      lang: optional(string),
      replacement: optional(string),
    }),
  ),
  instruction: optional(string),
  rewritten: optional(z.literal(true)),
});
