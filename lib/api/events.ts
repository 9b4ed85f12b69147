import { parseReport } from '../events/parse.js';
import { checkText } from '../health/check-text.js';
import { concernsAbout } from '../health/health.js';
import { reportOn } from '../jobs/check.js';
import { ruleContext } from '../jobs/context.js';
import { type Ingested, ingest } from '../jobs/ingest.js';
import { modelAfter } from '../jobs/model-reports.js';
import type { Services } from '../jobs/services.js';
import { commandIn } from '../session/commands.js';
import { caughtUp } from '../session/control.js';
import { newSession } from '../session/session.js';
import { statusText } from '../session/status.js';
import { type Ruling, rule } from '../session/verdict.js';
import { today } from '../session/wellbeing.js';
import type { Call } from './call.js';
import { gateRequest } from './requests.js';

export interface Verdict extends Ruling {
  model: string | null;
  reply: string | null;
  /** The health check, on every Nth verdict where that is switched on. Empty when all is well. */
  check?: string;
}

function ridingCheck({ session, context, applied }: Ingested): string | undefined {
  const { autoCheck } = session;
  if (!applied || !autoCheck || autoCheck.verdicts % autoCheck.interval !== 0) return undefined;
  const { locale } = context.settings;
  // The scores still in the session are enough for a trend, and save a read that could fail after the write.
  return checkText(reportOn(session, session.samples, context, locale), locale);
}

export async function postEvents(call: Call, services: Services): Promise<Verdict> {
  const report = parseReport(await call.json());
  call.allow(report.agent);
  const ingested = await ingest(services, report);
  const { context, applied } = ingested;
  const session = applied ? ingested.session : caughtUp(ingested.session, context);
  const asked = report.events.map(commandIn).findLast((command) => command?.name === 'status');
  return {
    ...rule(session, context),
    model: await modelAfter(services, report.agent, context, applied ? report.events : []),
    reply: asked ? statusText(session, context, asked.locale) : null,
    check: ridingCheck(ingested),
  };
}

export async function postGate(call: Call, services: Services): Promise<Verdict> {
  const { agent, session: name, ...tool } = await call.body(gateRequest);
  call.allow(agent);
  const [contextNow, stored] = await Promise.all([
    ruleContext(services, agent),
    services.store.sessions.get(agent, name),
  ]);
  const context = contextNow();
  const session = caughtUp(stored ?? newSession(agent, name, context.now), context);
  const further = concernsAbout(session.health, tool, context.settings.health, {
    at: context.now,
    day: today(context),
  });
  return { ...rule(session, context, further), model: await modelAfter(services, agent, context, []), reply: null };
}
