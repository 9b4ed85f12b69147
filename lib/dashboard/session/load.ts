import type { HealthView } from '../../api/health.js';
import type { IncidentView, SessionView, StatusView } from '../../api/views.js';
import type { Api } from '../app/api.js';
import type { IncidentPage } from '../app/context.js';

// The service picks a session's incidents out of its agent's, so a page of them may hold none.
const MOST_PAGES = 3;
const ENOUGH_INCIDENTS = 10;

export interface SessionData {
  /** The agent, with its recent sessions. */
  status: StatusView;
  /** Absent for an agent that has none. */
  session?: SessionView;
  health?: HealthView;
  incidents: IncidentView[];
}

async function incidentsOf(api: Api, subject: { agent: string; session: string }): Promise<IncidentView[]> {
  const found: IncidentView[] = [];
  let cursor: string | undefined;
  for (let pages = 0; pages < MOST_PAGES; pages += 1) {
    const page = await api.get<IncidentPage>('/v1/incidents', { ...subject, cursor, limit: 100, deliveries: true });
    found.push(...page.incidents);
    if (!page.next || found.length >= ENOUGH_INCIDENTS) break;
    cursor = page.next;
  }
  return found.slice(0, ENOUGH_INCIDENTS);
}

/** With no name, the session in most trouble or else the latest. */
export async function loadSession(api: Api, agent: string, name?: string): Promise<SessionData> {
  const status = await api.get<StatusView>('/v1/status', { agent });
  const session =
    status.sessions.find((each) => name === undefined || each.session === name) ??
    (name && (await api.get<StatusView>('/v1/status', { agent, session: name })).sessions[0]);
  if (!session) return { status, incidents: [] };
  const subject = { agent, session: session.session };
  const [health, incidents] = await Promise.all([
    api.get<HealthView>('/v1/health', subject),
    incidentsOf(api, subject),
  ]);
  return { status, session, health, incidents };
}
