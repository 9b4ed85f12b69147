import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { HEALER_DEFAULTS } from '../../lib/config/models.js';
import { probeModels } from '../../lib/providers/probe.js';
import { mockServer } from '../support/mock-server.js';
import { chatReply } from '../support/providers.js';

async function probe(answer, { models = ['p/m'], ...settings } = {}) {
  const { url } = await mockServer(answer);
  const providers = { p: { type: 'openai-compatible', baseUrl: url } };
  return probeModels(models, { ...HEALER_DEFAULTS, ...settings }, { providers, secrets: async () => '' });
}

test.each([
  ['the word asked for', chatReply('Pong.'), undefined, undefined],
  ['tokens spent on reasoning', chatReply('', 'length'), undefined, undefined],
  ['another answer', chatReply('How can I help?'), 'off_script', undefined],
  ['an empty answer', chatReply(''), undefined, 'bad_output'],
  ["a proxy's notice", chatReply('This model is no longer available. Please switch.'), undefined, 'bad_output'],
  ['an error under status 200', { body: { error: { code: 502, message: 'down' } } }, undefined, 'unavailable'],
  ['an error in a stream', { body: ': wait\n\ndata: {"error":{"code":402}}\n\n' }, undefined, 'billing'],
])('a probe reads %s', async (_, reply, flaw, failure) => {
  const [result] = await probe(() => reply);
  expect([result.flaw, result.failure?.class]).toEqual([flaw, failure]);
});

test('a slow answer passes, with a flaw', async () => {
  const [result] = await probe(() => sleep(30, chatReply('pong')), { slowAfter: 10 });
  expect([result.flaw, result.failure]).toEqual(['slow', undefined]);
});

test('fifty models are asked before any has answered', async () => {
  const models = Array.from({ length: 50 }, (_, n) => `p/m${n}`);
  const waiting = [];
  const answerTogether = () =>
    new Promise((answer) => {
      if (waiting.push(answer) === models.length) for (const each of waiting) each(chatReply('pong'));
    });
  const results = await probe(answerTogether, { models });
  expect(results.filter((result) => !result.failure).map((result) => result.model)).toEqual(models);
});
