// Probes 50 models that each take a second, against one such model: npx tsx bench/probes.ts
import { once } from 'node:events';
import { createServer } from 'node:http';
import { HEALER_DEFAULTS } from '../lib/config/models.js';
import { probeModels } from '../lib/providers/probe.js';

const MODELS = 50;
const ROUNDS = 5;
const TARGET = 3;

// Closing each connection makes every probe pay for its own, as it does half an hour after the last.
const server = createServer((_, response) => {
  const answer = JSON.stringify({ choices: [{ message: { content: 'pong' } }] });
  setTimeout(() => response.writeHead(200, { connection: 'close' }).end(answer), 1000);
});
await once(server.listen(0, '127.0.0.1'), 'listening');
const providers = { mock: { type: 'openai-compatible', baseUrl: `http://127.0.0.1:${server.address().port}` } };

async function timeToProbe(count) {
  const models = Array.from({ length: count }, (_, n) => `mock/model-${n}`);
  const started = performance.now();
  const results = await probeModels(models, HEALER_DEFAULTS, { providers, secrets: async () => '' });
  if (results.some(({ failure, flaw }) => failure || flaw)) throw new Error('a probe did not pass');
  return performance.now() - started;
}

const one = [];
const many = [];
for (let round = 0; round < ROUNDS; round += 1) {
  one.push(await timeToProbe(1));
  many.push(await timeToProbe(MODELS));
}
server.close();

const median = (times) => times.toSorted((a, b) => a - b)[Math.floor(times.length / 2)];
const ratio = median(many) / median(one);
console.log(`1 model: ${median(one).toFixed(0)} ms; ${MODELS} models: ${median(many).toFixed(0)} ms`);
console.log(`ratio ${ratio.toFixed(2)} (target: under ${TARGET})`);
process.exitCode = ratio < TARGET ? 0 : 1;
