// What the deployed guardian is put through, and the outside world that it talks to.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { setTimeout } from 'node:timers/promises';

export const SECRETS = {
  '/guardian/hook': `whsec_${Buffer.alloc(32, 1).toString('base64')}`,
  '/guardian/tg-token': '1:telegram-token',
  '/guardian/tg-secret': 'telegram-secret',
  '/guardian/first': 'key-of-first',
  '/guardian/second': 'key-of-second',
};

/** One loopback server that is the webhook, Telegram and two model providers. */
export async function startOutside() {
  const outside = { requests: [], isFirstBroke: false };
  const server = createServer(async (request, response) => {
    const body = Buffer.concat(await request.toArray()).toString();
    outside.requests.push({ url: request.url, headers: request.headers, body });
    const isBroke = outside.isFirstBroke && request.url.startsWith('/first');
    const answer = {
      ok: true,
      result: { message_id: 1 },
      choices: [{ message: { content: 'pong' }, finish_reason: 'stop' }],
    };
    response.writeHead(isBroke ? 402 : 200, { 'content-type': 'application/json' });
    response.end(JSON.stringify(isBroke ? { error: { message: 'Insufficient Balance' } } : answer));
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  const url = `http://127.0.0.1:${server.address().port}`;
  const provider = (name) => ({ type: 'openai-compatible', baseUrl: `${url}/${name}`, key: `ssm:/guardian/${name}` });
  outside.config = {
    alarmEmail: 'ops@example.com',
    push: { every: '1m' },
    channels: {
      mail: { type: 'email', from: 'guardian@example.com', to: ['ops@example.com'] },
      hook: { type: 'webhook', url: `${url}/hook`, secret: 'ssm:/guardian/hook' },
      tg: {
        type: 'telegram',
        baseUrl: url,
        token: 'ssm:/guardian/tg-token',
        secret: 'ssm:/guardian/tg-secret',
        allow: ['7'],
      },
    },
    providers: { first: provider('first'), second: provider('second') },
    deepCheck: { models: ['second/judge'] },
    filter: { rewrite: { model: 'second/writer' } },
    agents: {
      support: { models: ['first/m', 'second/m'], chats: { telegram: 'tg' } },
      etl: { schedule: { cron: '0 2 * * *' } },
    },
  };
  return outside;
}

export async function tellStory(cloud, outside, token, step) {
  async function call(
    path,
    body,
    { method = body ? 'POST' : 'GET', headers = { authorization: `Bearer ${token}` } } = {},
  ) {
    const reply = await cloud.http(method, path, headers, body && JSON.stringify(body));
    assert.ok(reply.status < 300, `${path} answered ${reply.status}: ${reply.text}`);
    await cloud.drainBus();
    return reply.json || reply.text;
  }
  const sent = (operation) =>
    cloud.recorder.calls.filter((made) => made.operation === operation && made.status === 200);
  const lastSubject = () => sent('SendEmail').at(-1)?.input['Message.Subject.Data'] ?? '';
  const reached = (path) => outside.requests.filter(({ url }) => url.includes(path));

  const askedAt = Date.now();
  const question = {
    type: 'message',
    role: 'user',
    text: '请帮我导出三月份的账本',
    chat: { channel: 'telegram', to: '42' },
  };
  await step('a report gets a verdict, and none without a token', async () => {
    const verdict = await call('/v1/events', {
      agent: 'support',
      events: [question, { type: 'state', status: 'working', for: '1h' }],
    });
    assert.deepEqual([verdict.action, verdict.model], ['continue', 'first/m']);
    assert.equal((await cloud.http('GET', '/v1/agents', {})).status, 401);
  });

  await step('a stall is mailed, posted and put on the bus', async () => {
    await call('/v1/events', { agent: 'ledger', type: 'state', status: 'working', task: 'Export 账本', for: 1 });
    await setTimeout(1100);
    await cloud.fireSchedule('Watchdog');
    assert.match(lastSubject(), /ledger: stuck for/);
    assert.match(reached('/hook')[0].headers['webhook-signature'], /^v1,/);
    assert.ok(sent('PutEvents').some(({ input }) => input.Entries[0].DetailType === 'notice'));
  });

  await step('status answers by the API and in a chat, and the other reads work', async () => {
    assert.match((await call('/v1/status?agent=ledger&lang=zh')).text, /任务：Export 账本/);
    const message = {
      message_id: 1,
      date: Math.floor(Date.now() / 1000),
      from: { id: 7 },
      chat: { id: 7, type: 'private' },
      text: 'status',
    };
    const headers = {
      'content-type': 'application/json',
      'x-telegram-bot-api-secret-token': SECRETS['/guardian/tg-secret'],
    };
    assert.match((await call('/v1/channels/tg', { update_id: 1, message }, { headers })).text, /ledger/);
    assert.equal((await call('/v1/agents')).agents[0].agent, 'ledger');
    assert.equal((await call('/v1/incidents?deliveries=true')).incidents[0].deliveries.length, 2);
    assert.equal((await call('/v1/monitor')).watchdog.late, false);
    assert.match(await call('/'), /<script/);
    for (const path of [
      '/healthz',
      '/v1/agents?prefix=led',
      '/v1/health?agent=ledger',
      '/v1/openapi.json',
      '/v1/export',
    ])
      await call(path);
  });

  await step("the filter knows the user's language, and it and the deep check reach their models", async () => {
    const { lang, action } = await call('/v1/filter', {
      agent: 'support',
      text: 'The ledger for March is ready, and it is attached here.',
    });
    assert.deepEqual([lang, action], ['zh', 'regenerate']);
    await call('/v1/check/deep', { agent: 'support' });
    assert.deepEqual([...new Set(reached('/second').map(({ body }) => JSON.parse(body).model))], ['writer', 'judge']);
  });

  await step('an empty account moves the agent to its fallback, with a mail', async () => {
    outside.isFirstBroke = true;
    await cloud.fireSchedule('ModelHealer');
    assert.equal((await call('/v1/assignment?agent=support')).model, 'second/m');
    assert.match(lastSubject(), /second\/m/);
    await call('/v1/models/probe', {});
    await call('/v1/events', { agent: 'support', type: 'model', model: 'second/m', ok: false, status: 503 });
    for (const path of ['/v1/models', '/v1/assignments', '/v1/models/history']) await call(path);
  });

  await step('the waiting person gets a progress note', async () => {
    await setTimeout(Math.max(0, askedAt + 63_000 - Date.now()));
    await cloud.fireSchedule('StatusPush');
    assert.equal(String(JSON.parse(reached('/sendMessage')[0].body).chat_id), '42');
  });

  await step('a pause holds, tokens come and go, and the recovery is mailed', async () => {
    await call('/v1/control', { agent: 'ledger', do: 'pause' });
    assert.equal((await call('/v1/gate', { agent: 'ledger', name: 'shell' })).action, 'pause');
    await call('/v1/control', { agent: 'ledger', do: 'resume' });
    await call(`/v1/tokens/${(await call('/v1/tokens', { agent: 'ledger' })).id}`, undefined, { method: 'DELETE' });
    await call('/v1/events', { agent: 'ledger', type: 'state', status: 'done' });
    await cloud.fireSchedule('Notifier');
    assert.match(lastSubject(), /ledger: recovered/);
  });

  await step('the doctor finds the parameters and the sender, and its test alert arrives', async () => {
    const { checks, test } = await call('/v1/doctor', {});
    assert.deepEqual(
      checks.filter(({ level }) => level === 'failure'),
      [],
    );
    assert.ok((await call(`/v1/doctor/${test}`)).channels.every(({ state }) => state === 'sent'));
  });
}
