import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { loadConfig } from '../../lib/config/load.js';
import { user } from '../support/command.js';
import { mockServer } from '../support/mock-server.js';

const repeats = (count) =>
  Array(count).fill({ type: 'tool', name: 'read', input: 'app.log', output: 'empty', ok: true });

async function serving(settings) {
  const owner = user();
  const service = await owner.serve(settings);
  const say = async (...args) => {
    const { status, stdout, stderr } = await owner.run(args);
    expect({ args, status, stderr }).toEqual({ args, status: 0, stderr: expect.any(String) });
    return stdout;
  };
  return { ...owner, service, say };
}

test('a script reports, a person looks and steps in, and no terminal code gets through', {
  timeout: 120_000,
}, async () => {
  const { say } = await serving();
  expect(await say('state', 'Working', 'Export', 'the \u001b[2Jledger', '--agent', 'etl')).toBe('etl: working\n');
  expect(await say('status', 'etl', '--lang', 'zh')).toContain('任务：Export the ledger');
  expect(await say('pause')).toBe('etl: paused\n');
  expect(await say('signal', 'correction', '-a', 'etl')).toContain('pause: A person paused this agent.');
  expect(await say('agents')).toMatch(/^AGENT +STATE.*\netl +paused .*Export the ledger\n$/);
  expect(await say('resume', 'etl')).toBe('etl: resumed\n');
  expect(await say('snooze', '2h')).toMatch(/^etl: alerts snoozed for (2h|1h 59m)/);
  await say('state', 'error', 'disk full', '--fatal', '-a', 'etl');
  expect(await say('incidents')).toMatch(/etl +errors .* open +A fatal error: disk full/);
  await say('reset', 'etl');
  expect(JSON.parse(await say('incidents', '--all', '--json')).incidents).toMatchObject([
    { kind: 'errors', ending: 'reset' },
  ]);
});

test('bad usage and bad input exit 2, and failures 1, each with its cause', async () => {
  const { run } = await serving();
  const cases = [
    [['staus'], 2, 'Did you mean'],
    [['state', 'dancing'], 2, 'status: expected one of working'],
    [['token', 'create'], 2, 'either --agent NAME or --admin'],
    [['status', 'nobody'], 1, 'no agent named "nobody"'],
    [['status'], 1, 'does not know this token', { GUARDIAN_TOKEN: 'wrong' }],
    [['status'], 1, 'no guardian answers at http://127.0.0.1:9', { GUARDIAN_URL: '127.0.0.1:9/' }],
  ];
  for (const [args, status, cause, env] of cases) {
    expect(await run(args, { env })).toEqual({ status, stdout: '', stderr: expect.stringContaining(cause) });
  }
});

test('a token is made, used to log in elsewhere, listed and revoked', async () => {
  const { say, service } = await serving();
  const token = (await say('token', 'create', '--agent', 'etl', '--name', 'nightly job')).trim();
  const colleague = user({ GUARDIAN_URL: '' });
  expect((await colleague.run(['login', `${service.url}/`], { input: `${token}\r\n` })).stdout).toContain(
    'as the agent etl',
  );
  expect((await colleague.run(['state', 'done', '-a', 'etl'])).status).toBe(0);
  const [, id] = /^(\w+) +agent etl +nightly job/m.exec(await say('token', 'list'));
  await say('token', 'revoke', id);
  expect((await colleague.run(['state', 'done', '-a', 'etl'])).status).toBe(1);
});

test('a saved token is never sent to another address', async () => {
  const [{ run }, stranger] = [await serving(), await mockServer()];
  await run(['agents'], { env: { GUARDIAN_URL: stranger.url } });
  expect(stranger.requests[0].headers.authorization).toBeUndefined();
});

test('init writes a valid file, and does not write over one', async () => {
  const { run, home } = user();
  expect((await run(['init', '--email', 'not an address'])).status).toBe(2);
  expect((await run(['init', '--email', 'ops@example.com'])).stdout).toContain('Wrote guardian.yaml');
  expect(loadConfig(join(home, 'guardian.yaml')).config).toMatchObject({
    alerts: ['mail'],
    alarmEmail: 'ops@example.com',
  });
  expect(await run(['init'])).toMatchObject({ status: 2, stderr: expect.stringContaining('already exists') });
});

test('doctor sends a test alert through each channel and names what is wrong', async () => {
  const [good, bad] = [await mockServer(), await mockServer(() => ({ status: 404 }))];
  const hook = (url, secret) => ({ type: 'webhook', url, secret });
  const { run } = await serving({
    channels: { good: hook(good.url), bad: hook(bad.url), unset: hook(good.url, 'env:UNSET') },
  });
  const { status, stdout } = await run(['doctor']);
  expect(status).toBe(1);
  for (const line of [
    '✓ guardian.json is valid',
    '✓ The channel good took',
    '✗ The channel bad failed: the webhook answered 404',
    'UNSET is not set',
  ]) {
    expect(stdout).toContain(line);
  }
  expect(good.requests.map(({ body }) => JSON.parse(body).notices[0].kind)).toEqual(['test']);
});

test('the demo shows a stall and a loop under the default settings, and leaves nothing open', async () => {
  const { say } = await serving();
  const output = await say('demo');
  for (const part of ['nobody was disturbed', '🔴 demo-stalled: stuck', '→ nudge', '→ pause'])
    expect(output).toContain(part);
  expect(await say('incidents')).toBe('No open incidents.\n');
});

test('check is silent when healthy, speaks up when not, and takes a local judge', async () => {
  const { say, service, home } = await serving();
  await service.post({ agent: 'fine', type: 'state', status: 'working' });
  expect(await say('check')).toBe('');
  await service.post({ agent: 'looping', events: repeats(6) });
  expect(await say('check')).toMatch(/^🐕 \d+/);
  expect(await say('check', '--auto', '--interval', '3', '--save-history')).toMatch(/every 3 verdicts.\nSaved: /);
  expect(await say('check', '--off', '--status')).toContain('The watchdog runs every 1m');

  writeFileSync(
    join(home, 'judge.cjs'),
    "require('fs').writeFileSync('asked.txt', require('fs').readFileSync(0)); console.log('no idea')",
  );
  expect(await say('check', '--deep', '--with', 'no-such-judge', `"${process.execPath}" judge.cjs`)).toContain(
    'no such program',
  );
  expect(readFileSync(join(home, 'asked.txt'), 'utf8')).toContain('app.log');
});

describe('replay', () => {
  const line = (id, events) => `${JSON.stringify({ id, events })}\n`;

  test('reports a broken line by its number and goes on', async () => {
    const { run, home } = user();
    writeFileSync(join(home, 'runs.gz'), gzipSync(`${line('calm', repeats(1))}{oops\n${line('stuck', repeats(20))}`));
    const { status, stdout, stderr } = await run(['replay', 'runs.gz']);
    expect([status, stderr]).toEqual([0, expect.stringContaining('runs.gz, line 2')]);
    expect(stdout).toMatch(/stuck: 20 steps[\s\S]* nudge +loop[\s\S]* PAUSE +loop[\s\S]*2 runs, 21 steps/);
  });

  test('takes other settings, to try them on past runs', async () => {
    const { run, home } = user();
    writeFileSync(join(home, 'gentle.yaml'), 'enforce: nudge');
    const { stdout } = await run(['replay', '-', '--json', '--config', 'gentle.yaml'], {
      input: line('stuck', repeats(20)),
    });
    expect(JSON.parse(stdout)).toMatchObject({
      id: 'stuck',
      steps: 20,
      firstNudge: expect.any(Number),
      firstPause: null,
    });
  });
});

test('export and import move sessions, incidents and tokens to another guardian; a cut file stores nothing', async () => {
  const [from, to] = [await serving(), await serving()];
  await from.service.post({ agent: 'etl', type: 'state', status: 'error', fatal: true, task: '导出 ledger' });
  const file = join(from.home, 'all.jsonl.gz');
  await from.say('export', file);

  const cut = (await from.say('export')).split('\n').slice(0, -2).join('\n');
  expect(await to.run(['import', '-'], { input: cut })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('not a whole export'),
  });
  expect(await to.say('agents')).toContain('No agent has reported');

  await to.say('import', file);
  expect(await to.say('import', file)).toContain('Imported 0 items');
  expect((await to.run(['incidents'], { env: { GUARDIAN_TOKEN: from.service.token } })).stdout).toMatch(/etl +errors/);
  expect(await to.say('status')).toContain('导出 ledger');
});
