import { assignmentHandlers } from '../assignment.js';
import type { Handlers } from '../call.js';
import { postEvents, postGate } from '../events.js';

export const ingestHandlers: Handlers = {
  'POST /v1/events': postEvents,
  'POST /v1/gate': postGate,
  ...assignmentHandlers,
};
