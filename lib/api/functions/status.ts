import type { Handlers } from '../call.js';
import { chatWebhook } from '../chat-webhook.js';
import { getHealth } from '../health.js';
import { getIncidents } from '../incidents.js';
import { modelReadHandlers } from '../models.js';
import { getHealthz, getMonitor } from '../monitor.js';
import { getAgents, getStatus } from '../status.js';

export const statusHandlers: Handlers = {
  'GET /healthz': getHealthz,
  'GET /v1/status': getStatus,
  'GET /v1/agents': getAgents,
  'GET /v1/incidents': getIncidents,
  'GET /v1/health': getHealth,
  'GET /v1/monitor': getMonitor,
  'GET /v1/channels/{name}': chatWebhook,
  'POST /v1/channels/{name}': chatWebhook,
  ...modelReadHandlers,
};
