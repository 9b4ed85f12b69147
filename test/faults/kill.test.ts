import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { eventually, user } from '../support/command.js';
import { mockServer } from '../support/mock-server.js';

const KILLS = import.meta.env.MODE === 'long' ? 20 : 2;
const WRITERS = 4;
const MOST_REQUESTS = 5000;

test(`${KILLS} kill -9s of guardian serve under load lose no acknowledged event and no alert`, {
  timeout: 60_000 + KILLS * 30_000,
}, async () => {
  const hook = await mockServer();
  const settings = {
    channels: { hook: { type: 'webhook', url: hook.url } },
    watchdog: { every: '1s', stallAfter: '2s' },
  };
  const owner = user();
  const counts = Array(WRITERS).fill(0);
  const leftWorking = [];

  // After a kill the request in flight is sent again under its id, so the counts must come out exact.
  async function write(service, writer) {
    for (let sent = 0; sent < MOST_REQUESTS; sent += 1) {
      const n = counts[writer];
      const step = { agent: `writer-${writer}`, id: n, type: 'tool', name: 'read', input: n, output: `text ${n}` };
      if ((await service.post(step).catch(() => ({}))).status !== 200) return;
      counts[writer] += 1;
      const session = `${writer}-${n}`;
      if (
        n % 5 === 0 &&
        (await service.post({ agent: 'quiet', session, type: 'state', status: 'working' }).catch(() => ({}))).status ===
          200
      ) {
        leftWorking.push(session);
      }
    }
  }

  for (let kill = 0; kill < KILLS; kill += 1) {
    const service = await owner.serve(settings);
    const writing = counts.map((_, writer) => write(service, writer));
    await eventually(() => expect(Math.min(...counts)).toBeGreaterThan(kill));
    // Spread over the watchdog's and the notifier's work too.
    await setTimeout(500 + ((kill * 1370) % 4000));
    await service.stop('SIGKILL');
    await Promise.all(writing);
  }

  const service = await owner.serve(settings);
  for (const [writer, n] of counts.entries()) {
    await service.post({ agent: `writer-${writer}`, id: n, type: 'heartbeat' });
    expect((await service.call(`/v1/status?agent=writer-${writer}`)).json.sessions[0].events).toBe(n + 1);
  }
  const stalls = () =>
    hook.requests
      .flatMap(({ body }) => (body ? JSON.parse(body).notices : []))
      .filter(({ agent }) => agent === 'quiet');
  await eventually(
    () => expect(stalls().map(({ session }) => session)).toEqual(expect.arrayContaining(leftWorking)),
    90,
  );
  expect(new Set(stalls().map(({ id }) => id)).size).toBe(new Set(stalls().map(({ session }) => session)).size);
  if (KILLS > 2)
    console.log({
      events: counts.reduce((a, b) => a + b),
      alerts: leftWorking.length,
      repeats: stalls().length - new Set(stalls().map(({ id }) => id)).size,
    });
});
