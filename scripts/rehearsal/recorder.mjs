// Stands between the functions and the emulator, which enforces no IAM, and works out what each call would need.
import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { ACCOUNT, REGION } from './template.mjs';

const arn = (service, resource) => `arn:aws:${service}:${REGION}:${ACCOUNT}:${resource}`;

function needsOf(service, operation, input) {
  const action = `${service}:${operation}`;
  if (service === 'dynamodb') {
    const tables = input.RequestItems ? Object.keys(input.RequestItems) : [input.TableName];
    return tables.map((table) => ({
      action,
      resource: arn(service, `table/${table}${input.IndexName ? `/index/${input.IndexName}` : ''}`),
    }));
  }
  if (action === 'events:PutEvents')
    return input.Entries.map(({ EventBusName }) => ({ action, resource: arn(service, `event-bus/${EventBusName}`) }));
  if (action === 'ssm:GetParameter') return [{ action, resource: arn(service, `parameter${input.Name}`) }];
  if (action === 'ses:SendEmail')
    return [
      { action, resource: arn(service, `identity/${input.Source}`), context: { 'ses:FromAddress': input.Source } },
    ];
  return [{ action, resource: input.TopicArn ?? '*' }];
}

/** Each function is given its own logical id as its access key, which is how a call is traced to it. */
export async function startRecorder(emulator) {
  const calls = [];
  const server = createServer(async (incoming, outgoing) => {
    const body = Buffer.concat(await incoming.toArray());
    const { method, url, headers } = incoming;
    const [, lambda, service] = /Credential=(\w+)\/\d+\/[\w-]+\/([\w-]+)/.exec(headers.authorization);
    const target = headers['x-amz-target'];
    const input = target ? JSON.parse(body) : Object.fromEntries(new URLSearchParams(body.toString()));
    const operation = target?.split('.').at(-1) ?? input.Action;
    const [reply] = await once(request(emulator + url, { method, headers }).end(body), 'response');
    calls.push({ lambda, operation, input, status: reply.statusCode, needs: needsOf(service, operation, input) });
    reply.pipe(outgoing.writeHead(reply.statusCode, reply.headers));
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return { url: `http://127.0.0.1:${server.address().port}`, calls };
}
