import { HttpResponse } from '@smithy/core/protocols';
import { NodeHttpHandler } from '@smithy/node-http-handler';

// The SDK's own policy of three attempts, without its pauses, which run on the real clock.
const attempt = (count) => ({ getRetryCount: () => count, getRetryDelay: () => 0 });
const promptRetries = {
  acquireInitialRetryToken: async () => attempt(0),
  async refreshRetryTokenForRetry(token, { errorType }) {
    if (errorType === 'CLIENT_ERROR' || token.getRetryCount() >= 2) throw new Error('no retry');
    return attempt(token.getRetryCount() + 1);
  },
  recordSuccess() {},
};

export const throttled = () => ({
  status: 400,
  json: { __type: 'com.amazonaws.dynamodb.v20120810#ProvisionedThroughputExceededException', message: 'slow down' },
});

export const timeout = () => Object.assign(new Error('timed out'), { name: 'TimeoutError' });

/**
 * The same database, with `intercept({operation, input}, pass)` on the wire under the real client.
 * It returns `{status, json}` or throws, and `pass()` makes the real call, with another input if given one.
 */
export function intercepted(database, intercept) {
  const wire = new NodeHttpHandler();
  const requestHandler = {
    destroy: () => wire.destroy(),
    async handle(request, options) {
      const operation = request.headers['x-amz-target'].split('.')[1];
      const input = JSON.parse(new TextDecoder().decode(request.body));
      async function pass(changed = input) {
        const body = JSON.stringify(changed);
        const headers = { ...request.headers, 'content-length': String(Buffer.byteLength(body)) };
        const { response } = await wire.handle({ ...request, headers, body }, options);
        return { status: response.statusCode, json: JSON.parse(Buffer.concat(await response.body.toArray())) };
      }
      const { status, json } = await intercept({ operation, input }, pass);
      return {
        response: new HttpResponse({ statusCode: status, headers: {}, body: Buffer.from(JSON.stringify(json)) }),
      };
    },
  };
  return { ...database, clientConfig: { ...database.clientConfig, requestHandler, retryStrategy: promptRetries } };
}
