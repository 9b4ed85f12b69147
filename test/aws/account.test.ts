import { afterEach, expect, test, vi } from 'vitest';
import { inspectAccount } from '../../lib/aws/inspect.js';
import { OUTPUTS } from '../../lib/config/deployment.js';
import { user } from '../support/command.js';
import { mockServer } from '../support/mock-server.js';
import { configOf, testDatabase, world } from '../support/world.js';

afterEach(() => vi.unstubAllEnvs());

const reply = (action, body) => ({
  headers: { 'content-type': 'text/xml' },
  body: `<${action}Response><${action}Result>${body}</${action}Result></${action}Response>`,
});

async function inspect({ quota, verified, subscription }) {
  const entries = verified.map(
    (name) => `<entry><key>${name}</key><value><VerificationStatus>Success</VerificationStatus></value></entry>`,
  );
  const results = {
    GetSendQuota: `<Max24HourSend>${quota}</Max24HourSend>`,
    GetIdentityVerificationAttributes: `<VerificationAttributes>${entries.join('')}</VerificationAttributes>`,
    ListSubscriptionsByTopic: `<Subscriptions><member><Endpoint>ops@example.org</Endpoint><SubscriptionArn>${subscription}</SubscriptionArn></member></Subscriptions>`,
  };
  const aws = await mockServer(({ body }) => {
    const action = new URLSearchParams(body).get('Action');
    return action ? reply(action, results[action]) : { body: { Parameters: [{ Name: '/guardian/there' }] } };
  });
  vi.stubEnv('AWS_ENDPOINT_URL', aws.url);
  const config = configOf({
    alarmEmail: 'ops@example.org',
    channels: {
      mail: { type: 'email', from: 'Guardian <g@mail.example.com>', to: 'ops@example.org' },
      hook: { type: 'webhook', url: 'ssm:/guardian/there', secret: 'ssm:/guardian/gone' },
    },
  });
  return (await inspectAccount({ config })).filter(({ level }) => level !== 'ok').map(({ text }) => text.split(':')[0]);
}

test('the doctor finds a missing parameter, the sandbox, an unverified recipient and an unconfirmed alarm address', async () => {
  expect(await inspect({ quota: 200, verified: ['example.com'], subscription: 'PendingConfirmation' })).toEqual([
    'The SSM parameter /guardian/gone is missing',
    'SES is in its sandbox',
    'ops@example.org is not verified in SES',
    'ops@example.org has not confirmed its alarm subscription',
  ]);
});

test('out of the sandbox only the sender must be verified', async () => {
  expect((await inspect({ quota: 50_000, verified: [], subscription: 'arn:aws:sns:x' })).slice(1)).toEqual([
    'g@mail.example.com is not verified in SES',
  ]);
});

test("the first token is made with the user's AWS credentials, from the stack's outputs", async () => {
  const database = await testDatabase();
  const output = (description, value) =>
    `<member><Description>${description}</Description><OutputValue>${value}</OutputValue></member>`;
  const outputs =
    output(OUTPUTS.url, 'https://guardian.example.com/') + output(OUTPUTS.tokensTable, database.tables.tokens);
  const cloudFormation = await mockServer(() =>
    reply('DescribeStacks', `<Stacks><member><Outputs>${outputs}</Outputs></member></Stacks>`),
  );
  const { stdout } = await user({
    AWS_ENDPOINT_URL: cloudFormation.url,
    AWS_ENDPOINT_URL_DYNAMODB: database.clientConfig.endpoint,
    AWS_ACCESS_KEY_ID: database.clientConfig.credentials.accessKeyId,
  }).run(['token', 'create', '--admin', '--stack', '--json']);

  const { token, url } = JSON.parse(stdout);
  expect([url, cloudFormation.requests[0].body]).toEqual([
    'https://guardian.example.com',
    expect.stringContaining('StackName=AgentGuardian'),
  ]);
  expect((await (await world({}, { database })).call('/v1/tokens', undefined, { token })).status).toBe(200);
});
