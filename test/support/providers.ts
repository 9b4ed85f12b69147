/** A mock's reply in the shape of OpenAI's chat completions. */
export const chatReply = (content, finish_reason = 'stop') => ({
  body: { choices: [{ index: 0, finish_reason, message: { role: 'assistant', content } }] },
});
