// Probes 50 models that each take a second, against one such model.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { HEALER_DEFAULTS } from '../lib/config/models.js';
import { probeModels } from '../lib/providers/probe.js';
import { interleaved, reportRatio, timed } from './measure.js';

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

async function probe(count) {
  const models = Array.from({ length: count }, (_, n) => `mock/model-${n}`);
  const results = await probeModels(models, HEALER_DEFAULTS, { providers, secrets: async () => '' });
  if (results.some(({ failure, flaw }) => failure || flaw)) throw new Error('a probe did not pass');
}

const times = await interleaved(ROUNDS, ...[MODELS, 1].map((count) => () => timed(() => probe(count))));
server.close();
reportRatio(`probing ${MODELS} models against one`, times, 'ms', { atMost: TARGET });
