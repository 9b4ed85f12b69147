import { Client, EventDispatcher, LoggerLevel } from '@larksuiteoapi/node-sdk';
import { isValidSlackRequest } from '@slack/bolt';
import { verifyKey } from 'discord-interactions';
import { describe, expect, test } from 'vitest';
import { decrypt } from '../../../lib/channels/feishu/events.js';
import { discord, publicKey } from '../../support/chat/discord.js';
import { feishu } from '../../support/chat/feishu.js';
import { asWebhook, bodyOf, openMocked, soon } from '../../support/chat/platform.js';
import { qq } from '../../support/chat/qq.js';
import { slack } from '../../support/chat/slack.js';
import { wecom } from '../../support/chat/wecom.js';
import vectors from './vectors.json' with { type: 'json' };

async function receiveAt(timestamp, platform, request, { env = {}, settings = {} }) {
  const { channel, clock } = await openMocked({ ...platform, env }, settings);
  clock.time = timestamp * 1000;
  return channel.receive(asWebhook(request));
}

describe("the platforms' published examples", () => {
  test('Slack: a signed slash command', async () => {
    const { secret, timestamp, body, signature } = vectors.slack;
    const headers = { 'x-slack-request-timestamp': timestamp, 'x-slack-signature': signature };
    const { message } = await receiveAt(timestamp, slack, { headers, body }, { env: { SLACK_SIGNING: secret } });
    expect(message).toMatchObject({ sender: 'U2CERLKJA', chat: 'G8PSS9T3V', text: 'status', direct: false });
  });

  test('Feishu: an encrypted body', () => {
    expect(decrypt(vectors.feishu.encrypt, vectors.feishu.encryptKey)).toBe(vectors.feishu.plain);
  });

  test('QQ: the handshake', async () => {
    const { secret, event_ts, plain_token, signature } = vectors.qqHandshake;
    const request = qq.inbound.sign(JSON.stringify({ op: 13, d: { plain_token, event_ts } }), event_ts * 1000, secret);
    const { reply } = await receiveAt(event_ts, qq, request, { env: { QQ_SECRET: secret } });
    expect(bodyOf(reply)).toEqual({ plain_token, signature });
  });

  test('QQ, and Discord by the same scheme: a signed event', async () => {
    const { secret, timestamp, publicKey, body, signature } = vectors.qqEvent;
    const request = { headers: { 'x-signature-timestamp': timestamp, 'x-signature-ed25519': signature }, body };
    expect(bodyOf((await receiveAt(timestamp, qq, request, { env: { QQ_SECRET: secret } })).reply)).toEqual({
      op: 12,
      d: 0,
    });
    expect((await receiveAt(timestamp, discord, request, { settings: { publicKey } })).reply.status).toBe(200);
  });

  describe('WeCom', () => {
    const { token, encodingAESKey, receiver, handshake, message } = vectors.wecom;
    const setUp = { env: { WX_TOKEN: token, WX_KEY: encodingAESKey }, settings: { corpId: receiver } };
    const queryOf = ({ signature, timestamp, nonce }) =>
      `msg_signature=${signature}&timestamp=${timestamp}&nonce=${nonce}`;

    test.each([encodeURIComponent(handshake.encrypt), handshake.encrypt])('the handshake, as %s', async (echo) => {
      const request = { method: 'GET', query: `${queryOf(handshake)}&echostr=${echo}` };
      expect((await receiveAt(handshake.timestamp, wecom, request, setUp)).reply.body).toBe(handshake.plain);
    });

    test('a message with 30 bytes of padding and an id past 2^53', async () => {
      const request = { query: queryOf(message), body: `<xml><Encrypt><![CDATA[${message.encrypt}]]></Encrypt></xml>` };
      const received = await receiveAt(message.timestamp, wecom, request, setUp);
      expect(received.message).toMatchObject({ id: '4561255354251345929', sender: 'mycreate', text: 'hello' });
    });
  });
});

describe("the makers' own packages agree with the requests that the checklist makes", () => {
  const time = Date.now();
  const requestOf = ({ inbound }, key = undefined) =>
    inbound.sign(inbound.update({ id: 1, text: '状态', sender: '1001', time }), time, key);

  test.each([
    [undefined, true],
    ['wrong-key', false],
  ])('signed with %s: %s', async (key, valid) => {
    const fromDiscord = requestOf(discord, key);
    const { 'x-signature-ed25519': signature, 'x-signature-timestamp': timestamp } = fromDiscord.headers;
    expect(await verifyKey(fromDiscord.body, signature, timestamp, publicKey)).toBe(valid);

    const { body, headers } = requestOf(slack, key);
    const numeric = { ...headers, 'x-slack-request-timestamp': Number(headers['x-slack-request-timestamp']) };
    expect(isValidSlackRequest({ signingSecret: slack.env.SLACK_SIGNING, body, headers: numeric })).toBe(valid);

    const fromFeishu = requestOf(feishu, key);
    const dispatcher = new EventDispatcher({ encryptKey: feishu.env.FEISHU_KEY, loggerLevel: LoggerLevel.error });
    dispatcher.register({ 'im.message.receive_v1': (event) => event.message.message_id });
    const read = await dispatcher.invoke(
      Object.assign(Object.create({ headers: fromFeishu.headers }), bodyOf(fromFeishu)),
    );
    expect(read === 'om_1').toBe(valid);
  });

  test("Feishu's client sends a message as we do", async () => {
    const { channel, url, requests } = await openMocked(feishu);
    await channel.send({ id: 'n1', text: '卡住了' }, soon());
    const client = new Client({
      appId: 'cli_1',
      appSecret: feishu.env.FEISHU_SECRET,
      domain: url,
      loggerLevel: LoggerLevel.error,
    });
    client.httpInstance.defaults.proxy = false;
    const data = { receive_id: 'oc_1', msg_type: 'text', content: '{"text":"卡住了"}', uuid: bodyOf(requests[1]).uuid };
    await client.im.message.create({ params: { receive_id_type: 'chat_id' }, data });
    const shapes = requests.map((request) => [request.method, request.url, bodyOf(request)]);
    expect(shapes.slice(0, 2)).toEqual(shapes.slice(2));
  });
});
