import type { Handlers } from '../call.js';
import { postFilter } from '../filter.js';

export const filterHandlers: Handlers = { 'POST /v1/filter': postFilter };
