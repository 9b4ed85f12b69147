import type { Handlers } from '../call.js';
import { postControl, postSweep } from '../control.js';
import { dashboardHandlers } from '../dashboard.js';
import { postDeepCheck } from '../deep-check.js';
import { getTest, type Inspect, postDoctor } from '../doctor.js';
import { postCheck } from '../health.js';
import { modelAdminHandlers } from '../model-admin.js';
import { getOpenApi } from '../openapi.js';
import { deleteToken, getTokens, postToken } from '../tokens.js';
import { getExport, postImport } from '../transfer.js';

export const adminHandlers = (place: { inspect: Inspect; dashboardFolder: string }): Handlers => ({
  'POST /v1/control': postControl,
  'POST /v1/sweep': postSweep,
  'POST /v1/check': postCheck,
  'POST /v1/check/deep': postDeepCheck,
  'GET /v1/tokens': getTokens,
  'POST /v1/tokens': postToken,
  'DELETE /v1/tokens/{id}': deleteToken,
  'POST /v1/doctor': postDoctor(place.inspect),
  'GET /v1/doctor/{test}': getTest,
  'GET /v1/export': getExport,
  'POST /v1/import': postImport,
  'GET /v1/openapi.json': getOpenApi,
  ...dashboardHandlers(place.dashboardFolder),
  ...modelAdminHandlers,
});
