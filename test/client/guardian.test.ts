import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { describe, expect, test } from 'vitest';
import { Guardian, PausedError } from '../../lib/client/index.js';
import { eventually } from '../support/command.js';
import { listening } from '../support/listening.js';
import { mockServer } from '../support/mock-server.js';
import { TOKEN } from '../support/world.js';

async function connected(settings, options) {
  const service = await listening(settings);
  const warnings = [];
  const onWarning = (message) => warnings.push(message);
  const guardian = new Guardian({ agent: 'bot', url: service.url, token: TOKEN, timeout: 20, onWarning, ...options });
  return { service, guardian, warnings };
}

const signal = { type: 'signal', kind: 'cache_invalidation' };

describe('with the guardian up', () => {
  test('a run reports its start, heartbeats and end, and signs off', async () => {
    const { service, guardian } = await connected({}, { heartbeat: 0.05 });
    const result = await guardian.run('Refund order 7', async () => {
      expect(await service.session('bot')).toMatchObject({ state: 'working', task: 'Refund order 7' });
      await eventually(() => expect(service.events().filter(({ every }) => every).length).toBeGreaterThan(6));
      return 42;
    });
    expect(result).toBe(42);
    await service.after('1h');
    expect(await service.session('bot')).toMatchObject({ state: 'done', incidents: [] });
  });

  test("a run passes on the work's own error, and reports it masked", async () => {
    const { service, guardian } = await connected();
    const error = new Error('login failed for password=hunter2222');
    await expect(guardian.run('Task', () => Promise.reject(error))).rejects.toBe(error);
    expect((await service.session('bot')).text).toContain('login failed');
    expect(service.received()).not.toContain('hunter2222');
  });

  test('runs that overlap are one turn, and no loop', async () => {
    const { service, guardian } = await connected();
    await guardian.run('Outer', async () => {
      await Promise.all(Array.from({ length: 12 }, () => guardian.run('Inner', () => {})));
      expect(await service.session('bot')).toMatchObject({ state: 'working', incidents: [] });
    });
    expect((await service.session('bot')).state).toBe('done');
  });

  test("a looping tool is nudged, then not run, until the user's next message", async () => {
    const { guardian } = await connected();
    let runs = 0;
    const build = guardian.tool('shell', () => `Error: no rule${' '.repeat(++runs)}`);
    const advice = [];
    const looping = async () => {
      for (let step = 0; step < 40; step += 1) {
        await build({ command: 'make' }, { toolCallId: `call-${'x'.repeat(step)}` });
        advice.push(await guardian.advice());
      }
    };
    const error = await looping().catch((thrown) => thrown);
    expect(error).toBeInstanceOf(PausedError);
    expect(error.message).toContain('guardian resume');
    expect(runs).toBe(advice.length);
    expect(advice[0]).toBeNull();
    expect(advice.at(-2)).toContain('make');
    await guardian.message('user', 'Try the other target');
    await expect(build({ command: 'make other' })).resolves.toContain('no rule');
  });

  test('only the message that asks for the status gets it', async () => {
    const { guardian } = await connected();
    const verdicts = await Promise.all(['hello', '状态', 'more'].map((text) => guardian.message('user', text)));
    expect(verdicts.map(({ reply }) => reply)).toEqual([null, expect.stringContaining('队列'), null]);
  });

  test('sessions are kept apart', async () => {
    const { service, guardian } = await connected();
    await guardian.session('one').run('First', () => guardian.session('two').run('Second', () => {}));
    const sessions = await service.sessions('bot');
    expect(Object.fromEntries(sessions.map(({ session, task }) => [session, task]))).toEqual({
      one: 'First',
      two: 'Second',
    });
  });

  test('a reported failure moves the model, and the last one known outlasts an outage', async () => {
    const providers = { mock: { type: 'openai-compatible', baseUrl: 'http://127.0.0.1:9' } };
    const { service, guardian } = await connected({ providers, agents: { bot: { models: ['mock/a', 'mock/b'] } } });
    expect(await guardian.model()).toBe('mock/a');
    const failure = { type: 'model', model: 'mock/a', ok: false, status: 503 };
    guardian.report(failure, failure);
    expect(await guardian.model()).toBe('mock/b');
    service.fault = 503;
    expect(await guardian.model()).toBe('mock/b');
  });

  test('the filter mends a reply, and neither sees nor spoils a secret', async () => {
    const { service, guardian } = await connected();
    const text = '我已经检查过了，但是这个 problem 还没有解决。';
    expect((await guardian.filter(text, { lang: 'zh' })).text).toContain('这个问题');
    const withSecret = `${text}密码：hunter2222`;
    expect(await guardian.filter(withSecret, { lang: 'zh' })).toMatchObject({ text: withSecret, changed: false });
    expect(service.received()).not.toContain('hunter2222');
  });

  test('events go in batches of a hundred, and one bad event costs no other', async () => {
    const { service, guardian, warnings } = await connected();
    guardian.report(...Array(150).fill(signal));
    await guardian.flush();
    expect(service.requests).toHaveLength(2);
    guardian.report(signal, { type: 'dance' }, null, signal);
    await guardian.flush();
    expect((await service.session('bot')).events).toBe(152);
    expect(warnings).toHaveLength(2);
  });

  test('an action from a later version means continue', async () => {
    const { url } = await mockServer(() => ({ body: { action: 'escalate' } }));
    expect((await new Guardian({ agent: 'bot', url }).message('user', 'hi')).action).toBe('continue');
  });
});

describe('with the guardian in trouble', () => {
  test.each(['hang', 500, 401, 404])(
    '(%s) only the first call tries, the user is told once, and nothing is lost',
    async (fault) => {
      const { service, guardian, warnings } = await connected({}, { timeout: 1 });
      service.fault = fault;
      const double = guardian.tool('double', (n) => n * 2);
      await guardian.run('Task', async () => {
        for (let n = 0; n < 20; n += 1) expect(await double(n)).toBe(n * 2);
        expect(await guardian.filter('hello')).toEqual({ text: 'hello', changed: false, action: 'send' });
        expect(await guardian.model()).toBeNull();
      });
      expect(service.requests.length).toBeLessThan(3);
      service.fault = undefined;
      await eventually(async () => expect(await service.session('bot')).toMatchObject({ state: 'done', events: 44 }));
      expect(warnings).toEqual([expect.stringContaining('The agent carries on')]);
    },
  );

  test('a request that arrived but whose reply was lost is applied once', async () => {
    const { service, guardian } = await connected();
    service.fault = 'lose';
    guardian.report(signal);
    await guardian.flush();
    service.fault = undefined;
    guardian.report(signal);
    await guardian.flush();
    expect((await service.session('bot')).events).toBe(2);
  });

  test('the buffer is bounded, and keeps the newest', async () => {
    const { service, guardian, warnings } = await connected();
    const bulky = { type: 'heartbeat', padding: Array(2000).fill('padding') };
    guardian.report(...Array(500).fill(bulky), { type: 'state', status: 'done' });
    await guardian.flush();
    expect(service.received().length).toBeLessThan(4_100_000);
    expect((await service.session('bot')).state).toBe('done');
    expect(warnings).toEqual([expect.stringContaining('dropped')]);
  });

  test('bad settings and a broken logger stop nothing', async () => {
    const onWarning = () => JSON.parse('');
    const guardian = new Guardian({ url: 'http://[', token: 'tökén\n', heartbeat: 'often', onWarning });
    expect(
      await guardian.run(
        'Task',
        guardian.tool('t', () => 'ran'),
      ),
    ).toBe('ran');
  });
});

describe('the built package', () => {
  const program = `import { Guardian } from 'agent-guardian';
    const guardian = new Guardian({ agent: 'bot' });
    guardian.run('Never ends', () => new Promise(() => {}));
    guardian.report({ type: 'state', status: 'waiting' });
    setTimeout(() => guardian.report({ type: 'state', status: 'done' }), 300);`;
  const runWith = ({ env }) =>
    promisify(execFile)(process.execPath, ['--input-type=module', '-e', program], { env, timeout: 30_000 });

  test('imports nothing', () => {
    expect(readFileSync('dist/client/index.js', 'utf8')).not.toMatch(/^import |\brequire\(|\bimport\(/m);
  });

  test('flushes at exit, and its heartbeat keeps no process alive', async () => {
    const service = await listening();
    await runWith(service);
    expect((await service.session('bot')).state).toBe('done');
  });

  test.each(['hang', 503])('lets the process end when the guardian fails (%s)', async (fault) => {
    const { stderr } = await runWith(Object.assign(await listening(), { fault }));
    expect(stderr.trim().split('\n')).toHaveLength(1);
  });
});
