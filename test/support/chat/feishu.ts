import { createCipheriv, createHash, randomBytes } from 'node:crypto';
import { bodyOf, seconds } from './platform.js';

const shared = {
  ok: { body: { code: 0, msg: 'success', data: { message_id: 'om_7' } } },
  unknownError: (msg) => ({ status: 400, body: { code: 230001, msg } }),
  fits: (text) => Buffer.byteLength(text) <= 20_000,
  live: /<at|<a |\*\*|\]\(/,
};

export function sealFeishu(plain, key) {
  const iv = randomBytes(16);
  const cipher = createCipheriv('aes-256-cbc', createHash('sha256').update(key).digest(), iv);
  return JSON.stringify({ encrypt: Buffer.concat([iv, cipher.update(plain), cipher.final()]).toString('base64') });
}

export const feishu = {
  ...shared,
  settings: { type: 'feishu', appId: 'cli_1', appSecret: 'env:FEISHU_SECRET', to: 'oc_1' },
  env: { FEISHU_SECRET: 'feishu-sesame', FEISHU_KEY: 'feishu-key-sesame', FEISHU_TOKEN: 'feishu-token-sesame' },
  path: '/open-apis/im/v1/messages?receive_id_type=chat_id',
  token: {
    path: /tenant_access_token/,
    grant: (token) => ({ code: 0, tenant_access_token: token, expire: 7200 }),
    expired: { status: 400, body: { code: 99991663, msg: 'Invalid access token' } },
  },
  rateLimited: { status: 400, body: { code: 230020, msg: 'This operation triggers the frequency limit' } },
  gone: { status: 400, body: { code: 230002, msg: 'The bot can not be outside the group' } },
  textOf: (request) => JSON.parse(bodyOf(request).content).text,
  repeatKey: (request) => bodyOf(request).uuid,
  inbound: {
    settings: { encryptKey: 'env:FEISHU_KEY', verificationToken: 'env:FEISHU_TOKEN' },
    sign(plain, time, key = feishu.env.FEISHU_KEY) {
      const body = sealFeishu(plain, key);
      const signature = createHash('sha256')
        .update(`${seconds(time)}n1${key}${body}`)
        .digest('hex');
      return {
        headers: {
          'x-lark-request-timestamp': seconds(time),
          'x-lark-request-nonce': 'n1',
          'x-lark-signature': signature,
        },
        body,
      };
    },
    update: ({ id, text, sender, time }, more = {}) =>
      JSON.stringify({
        schema: '2.0',
        header: { event_id: randomBytes(8).toString('hex'), event_type: 'im.message.receive_v1' },
        event: {
          sender: { sender_type: 'user', sender_id: { open_id: sender } },
          message: {
            message_id: `om_${id}`,
            chat_id: `oc_${sender}`,
            chat_type: 'p2p',
            message_type: 'text',
            create_time: String(time),
            content: JSON.stringify({ text }),
            ...more,
          },
        },
      }),
  },
};

export const lark = { ...feishu, settings: { ...feishu.settings, type: 'lark' } };

export const feishuRobot = {
  ...shared,
  settings: { type: 'feishu-robot', url: 'env:FEISHU_URL', secret: 'env:FEISHU_SIGN' },
  env: { FEISHU_URL: 'http://127.0.0.1:9/open-apis/bot/v2/hook/feishu-sesame', FEISHU_SIGN: 'feishu-sign-sesame' },
  path: '/open-apis/bot/v2/hook/feishu-sesame',
  rateLimited: { body: { code: 11232, msg: 'frequency limited' } },
  gone: { body: { code: 19001, msg: 'incoming webhook access token invalid' } },
  textOf: (request) => bodyOf(request).content.text,
};
