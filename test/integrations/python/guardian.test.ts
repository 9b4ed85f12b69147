import { execFile, spawnSync } from 'node:child_process';
import { resolve } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, test } from 'vitest';
import { listening } from '../../support/listening.js';

// -S leaves only the standard library.
function python(service, script) {
  const env = { ...process.env, ...service.env, PYTHONPATH: resolve('lib/integrations/python') };
  const program = `from guardian import Guardian, Paused\nguardian = Guardian("py")\n${script}`;
  return promisify(execFile)('python3', ['-S', '-B', '-c', program], { env });
}

describe.skipIf(spawnSync('python3', ['-V']).error)('the Python helper', () => {
  test('reports a run and its tools, trimmed and masked', async () => {
    const service = await listening();
    const script = `
import asyncio
@guardian.tool
def read(path, password): return "top\\n" * 5000 + "the heart" + "end\\n" * 5000
@guardian.tool
async def odd(value): return {1, 2}
with guardian.run("读取订单"):
    print(len(read("a.txt", password="hunter two")), asyncio.run(odd(float("nan"))))`;
    expect(await python(service, script)).toEqual({ stdout: '40009 {1, 2}\n', stderr: '' });
    await service.after('1h');
    expect(await service.session('py')).toMatchObject({ state: 'done', task: '读取订单', events: 8, incidents: [] });
    expect(service.received()).not.toMatch(/the heart|hunter/);
  });

  test('reports an exception, and lets it through', async () => {
    const service = await listening();
    await expect(python(service, 'with guardian.run("Task"): {}["order"]')).rejects.toThrow('KeyError');
    expect((await service.session('py')).text).toContain("KeyError: 'order'");
  });

  test('gives advice on a loop, then raises Paused', async () => {
    const script = `
@guardian.tool
def shell(command): return "Error: no rule"
try:
    for step in range(40):
        shell("make")
        if guardian.advice(): print("nudged")
except Paused as pause: print(pause)`;
    expect((await python(await listening(), script)).stdout).toMatch(/^nudged\n.*guardian resume/s);
  });

  test('moves to the next model when it reports failures', async () => {
    const providers = { mock: { type: 'openai-compatible', baseUrl: 'http://127.0.0.1:9' } };
    const service = await listening({ providers, agents: { py: { models: ['mock/a', 'mock/b'] } } });
    const script = `
class Overloaded(Exception): status_code = 503
print(guardian.model(), guardian.model_failed("mock/a", Overloaded("busy")), guardian.model_failed("mock/a", status=503))`;
    expect((await python(service, script)).stdout).toBe('mock/a mock/a mock/b\n');
  });

  test.each(['hang', 401])('carries on when the guardian fails (%s), and says so once', async (fault) => {
    const service = Object.assign(await listening(), { fault });
    const script = 'with guardian.run("Task"): print(sum(map(guardian.tool(abs), range(20))), guardian.model())';
    const { stdout, stderr } = await python(service, script);
    expect([stdout, stderr.match(/not watching/g).length]).toEqual(['190 None\n', 1]);
    expect(service.requests).toHaveLength(2);
  });
});
