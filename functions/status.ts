import { statusHandlers } from '../lib/api/functions/status.js';
import { httpFunction } from '../lib/aws/http.js';
import { lambdaServices } from '../lib/aws/services.js';
import { createSecretReader } from '../lib/net/secrets.js';

export const handler = httpFunction(lambdaServices(createSecretReader()), statusHandlers);
