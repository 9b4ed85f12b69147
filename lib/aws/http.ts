import { handle } from 'hono/aws-lambda';
import { createApp } from '../api/app.js';
import type { Handlers } from '../api/call.js';
import type { Services } from '../jobs/services.js';

export const httpFunction = (services: Services, handlers: Handlers): ReturnType<typeof handle> =>
  handle(createApp(services, handlers));
