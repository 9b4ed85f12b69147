// What is particular to one platform.
import { createHmac } from 'node:crypto';
import { getSignature } from '@wecom/crypto';
import { describe, expect, test } from 'vitest';
import { discord } from '../../support/chat/discord.js';
import { feishu, feishuRobot, sealFeishu } from '../../support/chat/feishu.js';
import { asWebhook, bodyOf, openMocked, seconds, soon } from '../../support/chat/platform.js';
import { qq } from '../../support/chat/qq.js';
import { slack } from '../../support/chat/slack.js';
import { telegram } from '../../support/chat/telegram.js';
import { wechat, wecom, wecomRobot } from '../../support/chat/wecom.js';

const time = Date.now();
const note = { id: 'n1', text: 'working' };

async function receive(platform, request) {
  return (await openMocked(platform)).channel.receive(asWebhook(request));
}
const signed = (platform, body) => platform.inbound.sign(typeof body === 'string' ? body : JSON.stringify(body), time);
const said = (platform, text, more) =>
  signed(platform, platform.inbound.update({ id: 1, text, sender: '1001', time }, more));

test.each([
  [telegram, 'POST /bot42:telegram-sesame/editMessageText', { chat_id: '1001', message_id: 7 }],
  [discord, 'PATCH /api/v10/channels/1234567890123456789/messages/7', { allowed_mentions: { parse: [] } }],
  [slack, 'POST /api/chat.update', { channel: 'C1', ts: '1.7' }],
  [feishu, 'PUT /open-apis/im/v1/messages/om_7', { msg_type: 'text' }],
])('a sent message can be edited by its receipt (%#)', async (platform, call, body) => {
  const { channel, sent } = await openMocked(platform);
  await channel.edit(await channel.send(note, soon()), 'still working', soon());
  expect([`${sent[1].method} ${sent[1].url}`, platform.textOf(sent[1])]).toEqual([call, 'still working']);
  expect(bodyOf(sent[1])).toMatchObject(body);
});

test.each([telegram, discord])(
  "an alert's link arrives whole, and only a whole line is spared (%#)",
  async (platform) => {
    const link = 'https://guardian.example.com/prod/#/session?agent=night_etl&session=chat%3A42';
    const { channel, sent } = await openMocked(platform);
    await channel.send({ id: 'n1', text: `Task: ${link}\n${link} /pause @everyone\n${link}` }, soon());
    const lines = platform.textOf(sent[0]).split('\n');
    expect(lines.map((line) => line.includes(link))).toEqual([false, false, true]);
  },
);

describe('Telegram', () => {
  const group = { chat: { id: -100, type: 'supergroup' } };

  test('follows a group to its new id', async () => {
    const { channel, script, sent } = await openMocked(telegram);
    script.push(telegram.refusal(400, 'group chat was upgraded', { migrate_to_chat_id: -1009 }));
    await channel.send(note, soon());
    expect(bodyOf(sent[1]).chat_id).toBe('-1009');
  });

  test('answers in the topic that asked', async () => {
    const { message } = await receive(
      telegram,
      said(telegram, '/status', { ...group, is_topic_message: true, message_thread_id: 45 }),
    );
    expect(bodyOf(await message.answer('fine', soon()))).toMatchObject({
      method: 'sendMessage',
      chat_id: '-100',
      message_thread_id: 45,
    });
  });

  test.each([
    ['/pause@guard_bot support', { text: '/pause support', addressed: true }],
    ['@Guard_Bot 状态', { text: '状态', addressed: true }],
    ['pause support', { addressed: false }],
    ['/pause@agent_bot', undefined],
  ])('knows whom %j is for in a group', async (text, expected) => {
    const { message } = await receive(telegram, { ...said(telegram, text, group), query: { bot: 'Guard_Bot' } });
    expect(message).toEqual(expected && expect.objectContaining(expected));
  });

  test('ignores a forwarded command', async () => {
    expect(
      (await receive(telegram, said(telegram, 'pause', { forward_origin: { type: 'user' } }))).message,
    ).toBeUndefined();
  });

  test('leaves paths and mail addresses as they are', async () => {
    const { channel, sent } = await openMocked(telegram);
    await channel.send({ id: 'n1', text: 'read /var/log/x for ops@example.com' }, soon());
    expect(bodyOf(sent[0]).text).toBe('read /var/log/x for ops@example.com');
  });
});

describe('Discord', () => {
  test('answers the ping', async () => {
    expect((await receive(discord, signed(discord, { type: 1 }))).reply).toEqual({
      status: 200,
      type: 'application/json',
      body: '{"type":1}',
    });
  });

  test('opens a direct channel to reach a user', async () => {
    const { channel, sent } = await openMocked(discord);
    await channel.send({ ...note, to: 'user:55' }, soon());
    expect(sent.map(({ url }) => url)).toEqual(['/api/v10/users/@me/channels', '/api/v10/channels/7/messages']);
  });
});

describe('Slack', () => {
  test('answers the challenge', async () => {
    expect(bodyOf((await receive(slack, signed(slack, { type: 'url_verification', challenge: 'c1' }))).reply)).toEqual({
      challenge: 'c1',
    });
  });

  test('answers a slash command in the reply, to the caller only', async () => {
    const { message } = await receive(
      slack,
      signed(slack, 'trigger_id=1&user_id=U1&channel_id=C1&text=pause+r%26amp%3Bd'),
    );
    expect(message.text).toBe('pause r&d');
    expect(bodyOf(await message.answer('done', soon()))).toMatchObject({
      response_type: 'ephemeral',
      text: 'done',
      mrkdwn: false,
    });
  });

  test('takes a mention once, and never a bot or an edit', async () => {
    const read = async (more) => (await receive(slack, said(slack, '<@U9> status', more))).message?.text;
    expect(await read({ type: 'app_mention', channel_type: undefined })).toBe(' status');
    for (const more of [{ channel_type: 'channel' }, { bot_id: 'B1' }, { subtype: 'message_changed' }])
      expect(await read(more)).toBeUndefined();
  });
});

describe('Feishu', () => {
  test('answers the unsigned handshake only if it holds the token', async () => {
    const shake = async (token) => {
      const body = sealFeishu(
        JSON.stringify({ type: 'url_verification', challenge: 'c1', token }),
        feishu.env.FEISHU_KEY,
      );
      return (await receive(feishu, { body })).reply;
    };
    expect(bodyOf(await shake(feishu.env.FEISHU_TOKEN))).toEqual({ challenge: 'c1' });
    expect((await shake('wrong')).status).toBe(401);
  });

  test('reads a mention in a group', async () => {
    const { message } = await receive(
      feishu,
      said(feishu, '@_user_1 状态', { chat_type: 'group', mentions: [{ key: '@_user_1' }] }),
    );
    expect(message).toMatchObject({ text: ' 状态', direct: false, addressed: true });
  });

  test('signs for a group robot', async () => {
    const { channel, sent, clock } = await openMocked(feishuRobot);
    await channel.send(note, soon());
    const timestamp = seconds(clock.time);
    const sign = createHmac('sha256', `${timestamp}\nfeishu-sign-sesame`).update('').digest('base64');
    expect(bodyOf(sent[0])).toMatchObject({ timestamp, sign });
  });
});

describe('QQ', () => {
  test('signs no handshake that is unsigned, or that could pass for an event', async () => {
    const handshake = (plain_token, event_ts = seconds(time)) =>
      JSON.stringify({ op: 13, d: { plain_token, event_ts } });
    for (const request of [
      { body: handshake('abc') },
      signed(qq, handshake('{"op":0}')),
      signed(qq, handshake('}', '1{')),
    ])
      expect((await receive(qq, request)).reply.status).toBe(401);
  });

  test('answers a group as a reply to the message', async () => {
    const { channel, sent } = await openMocked(qq);
    const d = { id: 'm1', group_openid: 'G1', author: { member_openid: 'M1' }, content: ' /状态 ' };
    const { message } = await channel.receive(asWebhook(signed(qq, { op: 0, t: 'GROUP_AT_MESSAGE_CREATE', d })));
    await message.answer('fine', soon());
    expect([message.sender, sent[0].url, bodyOf(sent[0]).msg_id]).toEqual(['M1', '/v2/groups/G1/messages', 'm1']);
  });

  test.each([40034005, 40034128, 40054013])('does not try again a reply refused with %i', async (code) => {
    const { channel, script } = await openMocked(qq);
    script.push({ status: 400, body: { code } });
    await expect(channel.send(note, soon())).rejects.toMatchObject({ failure: { permanent: true } });
  });

  test('counts a send that QQ has already seen as delivered', async () => {
    const { channel, script } = await openMocked(qq);
    script.push({ status: 400, body: { code: 40054005, message: '消息被去重' } });
    await expect(channel.send(note, soon())).resolves.toBeUndefined();
  });
});

describe('WeCom and WeChat', () => {
  test('notice an invalid recipient inside a success', async () => {
    const { channel, script } = await openMocked(wecom);
    script.push({ body: { errcode: 0, errmsg: 'ok', invaliduser: 'member1' } });
    await expect(channel.send(note, soon())).rejects.toMatchObject({ failure: { permanent: true } });
  });

  test("never let an agent's event address the whole company", async () => {
    const { channel, sent } = await openMocked(wecom);
    await expect(channel.send({ ...note, to: '@all' }, soon())).rejects.toThrow('one member');
    expect(sent).toEqual([]);
  });

  test('refuse a message for another receiver', async () => {
    expect((await receive(wecom, wecom.inbound.sign('<xml/>', time, undefined, 'wx2'))).reply.status).toBe(401);
  });

  test("take plain mode's signature for the handshake, but not for a message", async () => {
    const query = {
      timestamp: seconds(time),
      nonce: '9',
      echostr: 'e1',
      signature: getSignature(wechat.env.WX_TOKEN, seconds(time), '9', ''),
    };
    expect((await receive(wechat, { method: 'GET', query })).reply.body).toBe('e1');
    const body = wechat.inbound.update({ id: 1, text: 'pause', sender: 'o1', time });
    expect((await receive(wechat, { query, body })).reply.status).toBe(401);
  });

  test('say so when a robot has only its key for a URL', async () => {
    const { channel } = await openMocked({ ...wecomRobot, env: { WX_URL: 'weixin-sesame' } });
    await expect(channel.send(note, soon())).rejects.toThrow('env:WX_URL must hold the whole webhook URL');
  });
});
