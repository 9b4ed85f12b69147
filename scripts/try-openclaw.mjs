// Runs the plugin in the real OpenClaw gateway, with a mock model and a mock Telegram. After a build, on Node 24:
//   node scripts/try-openclaw.mjs [FOLDER TO INSTALL OPENCLAW IN]
import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { check, finish, installPinned, isolate, listen, startTrial, until } from './trial.mjs';

if (Number.parseInt(process.versions.node, 10) < 24) throw new Error('OpenClaw needs Node 24; run this script on it');
const modules = installPinned('openclaw', process.argv[2]);
isolate();

const CHAT = { id: 4242, type: 'private', first_name: 'Trial' };
const [updates, sent, calls] = [[], [], []];
/** What the model does now: given how often it has been called for this message, a text, a command or an error. */
let script = () => ({ text: 'Ready.' });

const telegram = await listen(async (path, body) => {
  const method = path.split('/').at(-1).split('?')[0];
  const due = () => updates.filter((update) => update.update_id >= (body.offset ?? 0));
  if (method === 'getUpdates') await until(() => due().length > 0, 1);
  if (method === 'sendMessage' || method === 'editMessageText') sent.push(body.text);
  const message = { message_id: 1000 + sent.length, chat: CHAT, date: 1, text: body.text };
  const bot = { id: 123456, is_bot: true, first_name: 'Bot', username: 'trial_bot' };
  const results = { getMe: bot, getUpdates: due(), sendMessage: message, getWebhookInfo: { url: '' } };
  return { ok: true, result: results[method] ?? true };
});

const model = await listen((_path, body, response) => {
  if (!body.tools) return { choices: [{ message: { role: 'assistant', content: 'pong' }, finish_reason: 'stop' }] };
  calls.push(body);
  appendFileSync(join(trial.home, 'model.log'), `${JSON.stringify([body.model, body.messages.slice(-3)])}\n`);
  const { text, command, status, error } = script(calls.length, body);
  if (error) {
    response.statusCode = status;
    return { error };
  }
  const tool = { name: 'exec', arguments: JSON.stringify({ command, yieldMs: 100_000 }) };
  const call = { index: 0, id: `call${Date.now()}`, type: 'function', function: tool };
  const delta = command ? { role: 'assistant', tool_calls: [call] } : { role: 'assistant', content: text };
  const chunks = [
    { choices: [{ index: 0, delta }] },
    { choices: [{ index: 0, delta: {}, finish_reason: command ? 'tool_calls' : 'stop' }] },
    { choices: [], usage: { prompt_tokens: 20_000, completion_tokens: 50, total_tokens: 20_050 } },
  ];
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  response.end(`${chunks.map((chunk) => `data: ${JSON.stringify(chunk)}\n\n`).join('')}data: [DONE]\n\n`);
});

const trial = await startTrial(
  {
    providers: { mock: { type: 'openai-compatible', baseUrl: `${model}/v1` } },
    agents: { openclaw: { models: ['mock/first', 'mock/second'] } },
  },
  { PATH: `${join(modules, '.bin')}:${process.env.PATH}` },
);

const cost = { input: 1, output: 1, cacheRead: 0, cacheWrite: 0 };
const models = ['own', 'first', 'second'].map((id) => ({ id, name: id, contextWindow: 200_000, cost }));
mkdirSync(join(trial.home, '.openclaw'));
writeFileSync(
  join(trial.home, '.openclaw/openclaw.json'),
  JSON.stringify({
    gateway: { mode: 'local', auth: { mode: 'token', token: 'trial' } },
    models: { providers: { mock: { baseUrl: `${model}/v1`, apiKey: 'none', api: 'openai-completions', models } } },
    agents: { defaults: { model: { primary: 'mock/own' }, skipBootstrap: true, heartbeat: { every: '0m' } } },
    channels: {
      telegram: { botToken: '123456:trial', apiRoot: telegram, dmPolicy: 'allowlist', allowFrom: [String(CHAT.id)] },
    },
  }),
);

function say(text) {
  const id = updates.length + 1;
  const from = { id: CHAT.id, is_bot: false, first_name: 'Trial' };
  const message = { message_id: id, date: Math.floor(Date.now() / 1000), chat: CHAT, from, text };
  updates.push({ update_id: id, message });
  sent.length = 0;
}

function ask(text, behaviour) {
  script = behaviour;
  calls.length = 0;
  say(text);
}

const sessions = async () => (await trial.get('/v1/status?agent=openclaw')).sessions;
const chat = async () => (await sessions()).find(({ session }) => session === 'agent:main:main');
const reply = (pattern, seconds) => until(() => sent.find((text) => pattern.test(text)), seconds);
const settled = () => until(async () => (await chat()).state !== 'working' && chat(), 120);
const modelSaw = (pattern) => calls.some(({ messages }) => pattern.test(JSON.stringify(messages)));

check('guardian install openclaw', (await trial.guardian('install', 'openclaw')) === 0);
const gateway = trial.start('gateway.log', 'openclaw', 'gateway', 'run');
const beating = await until(async () => (await sessions()).find(({ session }) => session === 'gateway'), 180);
check('the gateway loads the plugin, which sends host figures', /load/.test(beating?.text), beating?.text);

ask('请帮我看看今天的订单有没有问题', (n) =>
  n === 1
    ? { command: 'echo orders' }
    : { text: 'I looked at all of the orders and there is nothing wrong with them.' },
);
check('a reply in the wrong language is still sent', await reply(/orders/, 180), sent);
const first = await settled();
check('the turn is reported', first?.state === 'done' && first.queue.doneToday === 1 && first.costUsd > 0, first?.text);
check("the healer's model is used", calls[0]?.model === 'first', calls[0]?.model);

ask('再检查一遍', () => ({ text: '我已经检查过了，但是这个 problem 还没有解决。' }));
check('the filter mends a stray word', await reply(/这个问题/), sent);
check("the next turn gets the filter's instruction", modelSaw(/\[Agent Guardian\][^"]*(Chinese|中文)/));
await settled();

ask('Build it', () => ({ command: 'cat /no/such/file' }));
await until(() => calls.length > 1);
const looped = await settled();
const callsAtEnd = calls.length;
await setTimeout(5000);
check(
  'a looping turn is stopped',
  looped && calls.length === callsAtEnd,
  `${callsAtEnd} model calls, ${looped?.state}`,
);
check(
  'the model was nudged, then told of the pause',
  modelSaw(/code 1\)\\n\[Agent Guardian\]/) && modelSaw(/To go on/),
);
check('and the user is told why', await reply(/⏸️/, 5), sent);

ask('Wait for the export', (n) => (n === 1 ? { command: 'sleep 30' } : { text: 'The export is ready.' }));
await until(async () => (await chat()).tool);
for (const [text, expected] of [
  ['状态', /工具：exec/],
  ['/guardian', /Tool: exec/],
  ['status', /Tool: exec/],
]) {
  const askedAt = Date.now();
  say(text);
  const answer = await reply(expected, 8);
  check(`${text} is answered during a hung tool`, answer && calls.length === 1, [Date.now() - askedAt, answer ?? sent]);
}
await reply(/ready/, 90);
await settled();

const error = { type: 'invalid_request_error', code: 'model_not_found', message: 'The model does not exist' };
ask('Try the model', (_n, body) => (body.model === 'first' ? { status: 404, error } : { text: 'From the second.' }));
const moved = await until(async () => (await trial.get('/v1/assignment?agent=openclaw')).model === 'mock/second');
check('a failed model call moves the assignment', moved, (await settled())?.text);
await setTimeout(3000);
ask('And now?', (_n, body) => ({ text: `This is the ${body.model} model.` }));
check('the next turn runs on the fallback', await reply(/second model/), sent);
await settled();

// Half a minute after a busy turn, OpenClaw starts a background run of its own.
await setTimeout(40_000);
const resting = await until(async () => (await sessions()).every(({ state }) => state !== 'working'), 10);
check(
  'no session is left working',
  resting,
  (await sessions()).map(({ session, state }) => [session, state]),
);

trial.service.kill('SIGSTOP');
ask('Carry on alone', (n) => (n < 4 ? { command: `echo step ${n}` } : { text: 'Finished alone.' }));
check('with the guardian hung, tools run and the reply is sent', (await reply(/alone/)) && modelSaw(/"step 3/));
trial.service.kill('SIGCONT');

gateway.kill();
await until(() => gateway.exitCode !== null);
check('installing again does no harm', (await trial.guardian('install', 'openclaw', '--agent', 'other')) === 0);
check('guardian uninstall openclaw', (await trial.guardian('uninstall', 'openclaw')) === 0);
finish();
