import { generateKeyPairSync, sign } from 'node:crypto';
import { bodyOf, seconds } from './platform.js';

const keys = generateKeyPairSync('ed25519');
export const publicKey = keys.publicKey.export({ format: 'der', type: 'spki' }).subarray(-32).toString('hex');

export const signEd25519 = (body, time, key) => ({
  headers: {
    'x-signature-timestamp': seconds(time),
    'x-signature-ed25519': sign(null, Buffer.from(seconds(time) + body), key).toString('hex'),
  },
  body,
});

const shared = {
  ok: { body: { id: '7' } },
  rateLimited: { status: 429, body: { message: 'You are being rate limited.', retry_after: 6.5 } },
  gone: { status: 404, body: { code: 10003, message: 'Unknown Channel' } },
  unknownError: (message) => ({ status: 400, body: { code: 50035, message } }),
  textOf: (request) => bodyOf(request).content,
  fits: (text) => text.length <= 2000,
  live: /@everyone|(?<!\\)[<*[`]/,
};

export const discord = {
  ...shared,
  settings: { type: 'discord', token: 'env:DISCORD_TOKEN', to: '1234567890123456789' },
  env: { DISCORD_TOKEN: 'discord-sesame' },
  path: '/api/v10/channels/1234567890123456789/messages',
  repeatKey: (request) => bodyOf(request).nonce,
  inbound: {
    settings: { publicKey },
    sign: (body, time, wrong) =>
      signEd25519(body, time, wrong ? generateKeyPairSync('ed25519').privateKey : keys.privateKey),
    update({ id, text, sender }) {
      const [name, ...values] = text.split(' ');
      const data = { name, options: values.map((value) => ({ type: 3, name: 'agent', value })) };
      return JSON.stringify({
        type: 2,
        id: String(id),
        channel_id: `9${sender}`,
        channel: { type: 1 },
        user: { id: sender },
        data,
      });
    },
    answerOf: (reply) => bodyOf(reply).data.content,
  },
};

export const discordWebhook = {
  ...shared,
  settings: { type: 'discord-webhook', url: 'env:DISCORD_URL' },
  env: { DISCORD_URL: 'http://127.0.0.1:9/api/webhooks/1/discord-sesame' },
  path: '/api/webhooks/1/discord-sesame?wait=true',
};
