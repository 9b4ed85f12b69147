import { once } from 'node:events';
import { createServer } from 'node:http';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { expect, onTestFinished, test } from 'vitest';
import * as z from 'zod';
import { readAgentList } from '../../lib/providers/agent-list.js';
import { openPlatform } from '../../lib/providers/platform.js';
import { mockServer } from '../support/mock-server.js';
import { mockZo } from '../support/providers.js';

const TOKEN = 'platform-token';
const open = (settings) => openPlatform({ token: 'env:TOKEN', ...settings }, async () => TOKEN, 20_000);

test.each([
  ['an event stream', false],
  ['plain JSON', true],
])("a server of MCP's own SDK that answers in %s is listed and edited", async (_, enableJsonResponse) => {
  const bots = [{ bot: 7, name: 'Digest', llm: 'a/m', enabled: true }];
  const mcp = new McpServer({ name: 'platform', version: '1' });
  mcp.registerTool('bots', {}, () => ({ content: [{ type: 'text', text: JSON.stringify({ bots }) }] }));
  mcp.registerTool('set', { inputSchema: { bot: z.string(), llm: z.string() } }, ({ llm }) => {
    if (llm === 'x/m') throw new Error('no such model');
    bots[0].llm = llm;
    return { content: [] };
  });
  let isClosed = false;
  const onsessionclosed = () => (isClosed = true);
  const transport = new StreamableHTTPServerTransport({
    sessionIdGenerator: () => 's',
    enableJsonResponse,
    onsessionclosed,
  });
  await mcp.connect(transport);
  const server = createServer((request, response) => transport.handleRequest(request, response));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());

  const names = { listTool: 'bots', editTool: 'set', idArgument: 'bot', modelArgument: 'llm' };
  const platform = await open({ type: 'mcp', url: `http://127.0.0.1:${server.address().port}`, ...names });
  await platform.setModel('7', 'b/m');
  await expect(platform.setModel('7', 'x/m')).rejects.toThrow('no such model');
  await platform.close();

  expect(platform.agents).toEqual([{ id: '7', title: 'Digest', model: 'a/m', active: true }]);
  expect([bots[0].llm, isClosed]).toEqual(['b/m', true]);
});

test.each(['agent', 'automation'])('Zo is understood whether its tools say "%s"', async (noun) => {
  const zo = await mockZo([{ id: 'one', title: 'News', model: 'byok:1' }], noun);
  const platform = await open({ type: 'zo', url: zo.url });
  await platform.setModel('one', 'zo:smart');

  expect(platform.agents).toEqual([{ id: 'one', title: 'News', model: 'byok:1', active: true }]);
  expect(zo.agents[0].model).toBe('zo:smart');
  expect(zo.requests.at(-1).headers.authorization).toBe(`Bearer ${TOKEN}`);
});

test('a refusal names its cause but not the token', async () => {
  const { url } = await mockServer(() => ({ status: 401, body: { error: { message: `${TOKEN} has expired` } } }));
  await expect(open({ type: 'mcp', url })).rejects.toThrow('list_agents: HTTP 401, *** has expired');
});

test.each([
  ['lines', (entries) => entries.join('\n')],
  ['a JSON list', (entries) => JSON.stringify(entries)],
  ['printed objects', (entries) => `[${entries.map((entry) => `Agent(${entry})`).join(', ')}]`],
])("entries given as %s are read, and an agent's instructions cannot pose as fields", (_, join) => {
  const text = join([
    String.raw`id='a' title="Mo's (news" instruction='say id=\'x\' model=\'y\'' to=Chat(id='c') model='m1' active=True`,
    `id='b' title='晨报' model=None active=False`,
  ]);
  expect(readAgentList({ texts: [text] }, 'agent_id', 'model')).toEqual([
    { id: 'a', title: "Mo's (news", model: 'm1', active: true },
    { id: 'b', title: '晨报', model: undefined, active: false },
  ]);
});
