import { ingestHandlers } from '../lib/api/functions/ingest.js';
import { httpFunction } from '../lib/aws/http.js';
import { lambdaServices } from '../lib/aws/services.js';

export const handler = httpFunction(lambdaServices(), ingestHandlers);
