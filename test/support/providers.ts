import { mockServer } from './mock-server.js';

/** A mock's reply in the shape of OpenAI's chat completions. */
export const chatReply = (content, finish_reason = 'stop') => ({
  body: { choices: [{ index: 0, finish_reason, message: { role: 'assistant', content } }] },
});

/** Zo's MCP server: no handshake, and agents listed as Python prints them. Set `refuses` to fail every edit. */
export async function mockZo(agents, noun = 'automation') {
  const zo = { agents, refuses: false, edits: [] };
  const say = (text, isError) => ({ result: { content: [{ type: 'text', text }], isError } });
  function answer({ name, arguments: input }) {
    const print = ({ id, title, model, active = 'True' }) =>
      `id='${id}' title='${title}' model='${model}' active=${active}`;
    if (name === `list_${noun}s`) return say(JSON.stringify(zo.agents.map(print)));
    if (name !== `edit_${noun}`) return { error: { code: -32601, message: 'Unknown method or tool' } };
    if (zo.refuses) return say('The agent is locked', true);
    zo.edits.push(input.model);
    zo.agents.find(({ id }) => id === input[`${noun}_id`]).model = input.model;
    return say('Updated');
  }
  const server = await mockServer(({ body }) => {
    const { id, params } = JSON.parse(body);
    return { body: { jsonrpc: '2.0', id, ...answer(params) } };
  });
  return Object.assign(zo, server);
}
