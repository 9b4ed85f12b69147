import { failIfAny, jobFunction } from '../lib/aws/job.js';
import { lambdaServices } from '../lib/aws/services.js';
import { healModels } from '../lib/jobs/model-healer.js';
import { createSecretReader } from '../lib/net/secrets.js';

const services = lambdaServices(createSecretReader());

export const handler = jobFunction(async (until) => failIfAny(await healModels(services, until)));
