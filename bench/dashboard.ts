// The fleet page with 1,000 agents against one page of them, in Chromium: npm run build && npx tsx bench/dashboard.ts
import '../test/support/offline.js';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pMap from 'p-map';
import { parseConfig } from '../lib/config/load.js';
import { startLocalService } from '../lib/local/service.js';
import { launchChromium } from '../test/dashboard/chromium.js';
import { median } from './measure.js';

const SIZES = [50, 1000];
const ROUNDS = 21;
const ONE_IN_TROUBLE = 25;
const token = 'bench';
const nameOf = (place) => `agent-${String(place).padStart(4, '0')}`;

async function fleetOf(size) {
  const data = mkdtempSync(join(tmpdir(), 'guardian-bench-'));
  const log = { info() {}, warn: console.warn, error: console.error };
  const service = await startLocalService({
    config: parseConfig('{}').config,
    host: '127.0.0.1',
    port: 0,
    data,
    token,
    log,
    onNotices() {},
  });
  async function report(_, place) {
    const events = [{ type: 'state', status: 'working', task: `Task ${place}`, for: '1h' }];
    if (place % ONE_IN_TROUBLE === 0) events.push({ type: 'state', status: 'error', error: 'Failed', fatal: true });
    const body = JSON.stringify({ agent: nameOf(place), events });
    const reply = await fetch(`${service.url}/v1/events`, {
      method: 'POST',
      headers: { authorization: `Bearer ${token}` },
      body,
    });
    if (!reply.ok) throw new Error(await reply.text());
  }
  await pMap(Array(size), report, { concurrency: 8 });
  return { ...service, size, data, times: { open: [], search: [] } };
}

/** The page's clock once it shows that many rows. */
const shownAt = async (page, rows) =>
  (
    await page.waitForFunction(
      (count) => document.querySelectorAll('tbody tr').length === count && performance.now(),
      rows,
    )
  ).jsonValue();

const fleets = await pMap(SIZES, fleetOf, { concurrency: 1 });
const browser = await launchChromium();
for (let round = 0; round < ROUNDS; round += 1) {
  for (const { url, times } of round % 2 ? fleets.toReversed() : fleets) {
    const page = await browser.newPage();
    await page.goto(`${url}/#token=${token}`, { waitUntil: 'commit' });
    times.open.push(await shownAt(page, 50));
    await page.getByRole('searchbox').fill('agent-004');
    const typedAt = await page.evaluate(() => performance.now());
    times.search.push((await shownAt(page, 10)) - typedAt);
    await page.close();
  }
}
await browser.close();

for (const step of ['open', 'search']) {
  const [few, many] = fleets.map(({ times }) => median(times[step]));
  console.log(
    `${step}: ${few.toFixed(0)} ms with ${SIZES[0]} agents, ${many.toFixed(0)} ms with ${SIZES[1]}, ratio ${(many / few).toFixed(2)}`,
  );
}
for (const { stop, data } of fleets) {
  await stop();
  rmSync(data, { recursive: true });
}
