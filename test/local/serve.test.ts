import { exec } from 'node:child_process';
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { eventually, user } from '../support/command.js';

const quick = { watchdog: { every: '1s', stallAfter: '1s' } };
const working = { agent: 'a', type: 'state', status: 'working', task: 'Export the ledger' };
const isWindows = process.platform === 'win32';

test.skipIf(isWindows)(
  'the line that it prints makes an agent that gets one alert, and one notice when it recovers',
  async () => {
    const service = await user().serve({ watchdog: { every: '1s' } });
    const [line] = await eventually(() => /curl .*/.exec(service.stdout) ?? expect.fail('no curl line'));
    const paste = (text) => promisify(exec)(text, { env: { ...process.env, no_proxy: '*' } });
    expect((await paste(line.replace('"10s"', '"1s"'))).stdout).toContain('"action":"continue"');
    await eventually(() => expect(service.stdout).toMatch(/hello: stuck for \d+s\n\s+Task: Try the guardian/));
    await paste(line.replace('working', 'done'));
    await eventually(() => expect(service.stdout).toContain('hello: recovered'));
    expect([service.stdout.match(/🔴|✅/g), service.stderr]).toEqual([['🔴', '✅'], '']);
  },
);

test('data and the first token survive a restart, and the token file is private', async () => {
  const owner = user();
  const first = await owner.serve();
  await first.post(working);
  expect(await first.stop()).toEqual([0, null]);
  const second = await owner.serve();
  expect([second.token, second.stderr]).toEqual([first.token, '']);
  expect((await owner.run(['status'])).stdout).toContain('Task: Export the ledger');
  if (!isWindows) expect(statSync(join(owner.home, '.agent-guardian/data/admin-token')).mode & 0o077).toBe(0);
});

test('a busy port, a data folder in use and a bad configuration each get a clear message', async () => {
  const owner = user();
  const { url } = await owner.serve();
  expect(await owner.run(['serve', '--port', new URL(url).port, '--data', 'other'])).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^error: port \d+ is in use.*--port\n$/),
  });
  expect(await owner.run(['serve', '--port', '0'])).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/data folder .* is in use.*--data\n$/),
  });
  writeFileSync(join(owner.home, 'bad.yaml'), '\ufeffwatchdog:\r\n  stalAfter: 3m\r\n');
  expect(await owner.run(['serve', '--port', '0', '--config', 'bad.yaml'])).toMatchObject({
    status: 2,
    stderr: 'error: bad.yaml:2: watchdog.stalAfter: unknown key. Did you mean "stallAfter"?\n',
  });
});

test('a token from the environment works, and is not printed into a log', async () => {
  const owner = user({ GUARDIAN_TOKEN: 'from-the-environment' });
  const service = owner.start(['serve', '--port', '0']);
  await eventually(() => expect(service.stdout).toContain('Bearer $GUARDIAN_TOKEN'));
  expect(service.stdout).not.toContain('from-the-environment');
  expect((await owner.run(['agents'], { env: { GUARDIAN_URL: '' } })).status).toBe(0);
});

test('mail is written to the data folder, as text and HTML', async () => {
  const owner = user();
  const channels = { mail: { type: 'email', from: 'guardian@example.com', to: 'ops@example.com' } };
  await (await owner.serve({ ...quick, channels }, ['--data', 'data'])).post(working);
  const folder = join(owner.home, 'data/mail');
  const mail = await eventually(() =>
    readFileSync(
      join(
        folder,
        readdirSync(folder).find((name) => name.endsWith('.eml')),
      ),
      'utf8',
    ),
  );
  for (const part of [
    'To: ops@example.com',
    'Subject: [Guardian] a: stuck for',
    'text/plain',
    'text/html',
    'Task: Export the ledger',
  ]) {
    expect(mail).toContain(part);
  }
});

test.skipIf(isWindows)('waking from sleep raises no alert, and watching goes on', async () => {
  const service = await user().serve({ watchdog: { every: '1s', stallAfter: '4s' } });
  await service.post(working);
  service.child.kill('SIGSTOP');
  await setTimeout(5000);
  const wokeAt = Date.now();
  service.child.kill('SIGCONT');
  const { openedAt } = await eventually(
    async () => (await service.call('/v1/incidents')).json.incidents[0] ?? expect.fail('none yet'),
  );
  expect(Date.parse(openedAt) - wokeAt).toBeGreaterThanOrEqual(4000);
});

test('a body over the limit is refused with no length declared, and the service goes on', async () => {
  const { url, token, post } = await user().serve();
  const body = new Blob(['x'.repeat(3_000_000)]).stream();
  const reply = await fetch(`${url}/v1/events`, {
    method: 'POST',
    headers: { authorization: `Bearer ${token}` },
    body,
    duplex: 'half',
  });
  expect([reply.status, (await post(working)).status]).toEqual([413, 200]);
});
