import { type Route, route } from './route.js';

export const MODEL_ROUTES: Route[] = [
  route('GET', '/v1/assignment', 'ingest', 'agent', 'Get the model that an agent should use'),

  route('GET', '/v1/models', 'status', 'admin', "See each model's health"),
  route('GET', '/v1/assignments', 'status', 'admin', 'List the agents that have a chain, and their models'),
  route('GET', '/v1/models/history', 'status', 'agent', 'List what the healer did, latest first'),

  route('POST', '/v1/models/pin', 'admin', 'admin', 'Hold an agent on one model'),
  route('POST', '/v1/models/unpin', 'admin', 'admin', 'Hand an agent back to the healer'),
  route('POST', '/v1/models/probe', 'admin', 'admin', 'Start probing models now'),
  route('POST', '/v1/models/heal', 'admin', 'admin', 'Start a full round of healing now'),
  route('GET', '/v1/models/runs/{id}', 'admin', 'admin', 'See how a probe or a round of healing ended'),
];
