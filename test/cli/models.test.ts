import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parseConfig } from '../../lib/config/load.js';
import { user } from '../support/command.js';
import { EMPTY_ACCOUNT, KEYS, mockProviders } from '../support/healing.js';

test('a person finds a failing model, heals, pins and reads the history', async () => {
  const { providers, failing } = await mockProviders();
  const person = user(KEYS);
  await person.serve({ providers, agents: { bot: { models: ['a/m', 'b/m'] } } });
  const models = (...args) => person.run(['models', ...args]);
  expect(await models('probe')).toMatchObject({ status: 0, stdout: expect.stringMatching(/a\/m +healthy/) });

  failing.a = EMPTY_ACCOUNT;
  expect((await models('heal', '--dry-run')).stdout).toMatch(/Nothing was changed.*bot: moved from a\/m to b\/m/s);
  expect((await models()).stdout).toMatch(/bot +a\/m +preferred/);
  expect((await models('heal')).stdout).toContain('bot: moved from a/m to b/m');
  expect(await models('diagnose')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('top up the account at a'),
  });
  expect((await models('pin', 'bot')).stdout).toBe('bot is on b/m (pinned)\n');
  expect((await models('unpin', 'bot')).stdout).toBe('bot is on b/m (fallback for a/m)\n');
  const { history } = JSON.parse((await models('history', '--json')).stdout);
  expect(history.map(({ kind }) => kind)).toEqual(['unpinned', 'pinned', 'switched']);
});

const FILE = {
  healerConfig: { model: 'zo:fast' },
  probeConfig: {
    prompt: 'Say OK',
    expectedSubstring: 'OK',
    timeoutMs: 20000,
    retries: 2,
    latencyThresholds: { degradedMs: 5000 },
  },
  fallbackChains: {
    'byok:1': { label: 'First', fallbacks: ['vercel:vendor/model', 'byok:1', 'zo:smart'] },
    'zo:smart': { fallbacks: [] },
  },
  modelLabels: { 'zo:smart': '聪明' },
};

function importOf(content) {
  const person = user();
  writeFileSync(join(person.home, 'chain.json'), content);
  return person.run(['models', 'import', 'chain.json']);
}

test.each([
  ['UTF-8', JSON.stringify(FILE)],
  ["PowerShell's UTF-16", Buffer.from(`\ufeff${JSON.stringify(FILE, null, '\t').replaceAll('\n', '\r\n')}`, 'utf16le')],
])('a fallback-chain.json in %s becomes a configuration that loads', async (_, content) => {
  const { config } = parseConfig((await importOf(content)).stdout);
  expect(config.healer).toMatchObject({
    timeout: 20_000,
    slowAfter: 5000,
    switchAfter: 3,
    probe: { prompt: 'Say OK', expect: 'OK' },
    labels: { 'zo/byok:1': 'First', 'zo/zo:smart': '聪明' },
    platforms: { zo: { fallbacks: { 'zo/byok:1': ['zo/vercel:vendor/model', 'zo/zo:smart'], 'zo/zo:smart': [] } } },
  });
});

test('another kind of file is refused by name', async () => {
  expect(await importOf('{"chains":{}}')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('chain.json: fallbackChains: expected an object'),
  });
});
