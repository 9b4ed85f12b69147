// A deploy to an emulator, then the deployed bundles at work, with every AWS call checked against its role.
//   micromamba create -y -p TOOLS -c conda-forge moto flask flask-cors cfn-lint nodejs=24
//   npm run rehearse -- TOOLS
import assert from 'node:assert/strict';
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { promisify } from 'node:util';
import { CloudFormationClient, DescribeStackResourcesCommand } from '@aws-sdk/client-cloudformation';
import { EventBridgeClient, ListRulesCommand, RemoveTargetsCommand } from '@aws-sdk/client-eventbridge';
import { SESClient, VerifyEmailIdentityCommand } from '@aws-sdk/client-ses';
import { SNSClient, SubscribeCommand } from '@aws-sdk/client-sns';
import { PutParameterCommand, SSMClient } from '@aws-sdk/client-ssm';
import { Cloud } from './rehearsal/cloud.mjs';
import { startRecorder } from './rehearsal/recorder.mjs';
import { SECRETS, startOutside, tellStory } from './rehearsal/story.mjs';
import { ACCOUNT, REGION, Template } from './rehearsal/template.mjs';

if (!process.argv[2]) {
  console.error('Name the folder that holds moto, cfn-lint and Node 24: see the top of scripts/rehearse.mjs.');
  process.exit(2);
}
const [python, node] = ['python', 'node'].map((name) => resolve(process.argv[2], 'bin', name));
const folder = mkdtempSync(join(tmpdir(), 'guardian-rehearsal-'));

const probe = createServer().listen(0, '127.0.0.1');
await once(probe, 'listening');
const { port } = probe.address();
await once(probe.close(), 'close');
const emulator = `http://127.0.0.1:${port}`;

// No real account may be reached, whatever this shell has set.
for (const name of Object.keys(process.env)) if (/^(AWS|CDK|GUARDIAN)_/.test(name)) delete process.env[name];
Object.assign(process.env, {
  ...{
    AWS_EC2_METADATA_DISABLED: 'true',
    AWS_ACCESS_KEY_ID: 'test',
    AWS_SECRET_ACCESS_KEY: 'test',
    AWS_REGION: REGION,
  },
  ...{
    AWS_CONFIG_FILE: '/dev/null',
    AWS_SHARED_CREDENTIALS_FILE: '/dev/null',
    AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED: 'true',
  },
  ...{
    AWS_ENDPOINT_URL: emulator,
    AWS_ENDPOINT_URL_S3: emulator,
    AWS_ENDPOINT_URL_S3_FOR_CLOUDFORMATION: `http://localhost:${port}`,
  },
  ...{ CDK_DISABLE_CLI_TELEMETRY: 'true', CDK_DISABLE_VERSION_CHECK: 'true', CDK_HOME: folder, GUARDIAN_HOME: folder },
});

const run = async (program, args, options) =>
  (await promisify(execFile)(program, args, { maxBuffer: 1 << 26, ...options })).stdout;
const cdk = (args, options) =>
  run(process.execPath, [resolve('node_modules/aws-cdk/bin/cdk'), '--no-notices', ...args], options);

async function step(what, work) {
  const result = await work();
  console.log(`ok  ${what}`);
  return result;
}

async function deploy(config) {
  const out = join(folder, 'cdk.out');
  const templateFile = join(out, 'AgentGuardian.template.json');
  writeFileSync(join(folder, 'guardian.json'), JSON.stringify(config));
  await step('cdk synth', () =>
    cdk(['synth', '--quiet', '--output', out, '-c', `config=${join(folder, 'guardian.json')}`]),
  );
  // W3005 is about the DependsOn that the CDK itself adds.
  await step('cfn-lint', () =>
    run(python, ['-c', 'from cfnlint.runner import main; main()', '-i', 'W3005', '-t', templateFile]),
  );
  mkdirSync(join(folder, 'empty'));
  await step('cdk bootstrap', () => cdk(['bootstrap', `aws://${ACCOUNT}/${REGION}`], { cwd: join(folder, 'empty') }));
  await step('cdk deploy', () => cdk(['deploy', '--app', out, '--require-approval', 'never', '--method', 'direct']));

  for (const [Name, Value] of Object.entries(SECRETS))
    await new SSMClient().send(new PutParameterCommand({ Name, Value, Type: 'SecureString' }));
  for (const EmailAddress of ['guardian@example.com', 'ops@example.com'])
    await new SESClient().send(new VerifyEmailIdentityCommand({ EmailAddress }));
  const { StackResources } = await new CloudFormationClient().send(
    new DescribeStackResourcesCommand({ StackName: 'AgentGuardian' }),
  );
  const physicalIds = Object.fromEntries(
    StackResources.map((made) => [made.LogicalResourceId, made.PhysicalResourceId]),
  );
  return new Template(JSON.parse(readFileSync(templateFile, 'utf8')), physicalIds);
}

async function makeUpForTheEmulator(template) {
  // It makes no subscriptions.
  for (const { TopicArn, Protocol, Endpoint } of template.all('SNS::Subscription')) {
    await new SNSClient().send(new SubscribeCommand({ TopicArn: template.resolve(TopicArn), Protocol, Endpoint }));
  }
  // It would want Docker to run a rule's function, so the rules are fired here instead.
  const events = new EventBridgeClient();
  const [{ Name: EventBusName }] = template.all('Events::EventBus');
  for (const { Name: Rule } of (await events.send(new ListRulesCommand({ EventBusName }))).Rules) {
    await events.send(new RemoveTargetsCommand({ EventBusName, Rule, Ids: ['Target0'] }));
  }
}

function checkRoles(template, { calls }) {
  const needs = calls.flatMap(({ lambda, needs }) => needs.map((need) => ({ lambda, ...need })));
  const refused = needs.filter((need) => !template.allows(need.lambda, need));
  assert.deepEqual(
    [...new Set(refused.map(({ lambda, action, resource }) => `${lambda} may not ${action} on ${resource}`))],
    [],
  );
  for (const { id } of template.all('Lambda::Function')) {
    const own = needs.filter(({ lambda }) => lambda === id);
    assert.ok(own.length > 0, `${id} was never put to work`);
    assert.ok(
      !template.allows(id, { ...own[0], resource: 'arn:aws:dynamodb:us-east-1:1:table/another' }),
      `${id} may reach any table`,
    );
    console.log(
      `    ${id}: ${own.length} calls: ${[...new Set(own.map(({ action }) => action.split(':')[1]))].sort().join(' ')}`,
    );
  }
}

const moto = spawn(python, ['-m', 'moto.server', '-H', '127.0.0.1', '-p', String(port)], {
  stdio: ['ignore', 'ignore', 'pipe'],
});
let motoLog = '';
moto.stderr.on('data', (text) => {
  motoLog += text;
});
let cloud;
try {
  assert.match(await run(node, ['--version']), /^v24\./);
  for (let tries = 0; !(await fetch(emulator).catch(() => false)); tries += 1) {
    assert.ok(tries < 120, 'moto did not start');
    await setTimeout(500);
  }
  const outside = await startOutside();
  const template = await deploy(outside.config);
  await makeUpForTheEmulator(template);
  const token = await step('guardian token create --stack', () =>
    run(process.execPath, ['dist/cli/guardian.js', 'token', 'create', '--admin', '--stack']),
  );

  const recorder = await startRecorder(emulator);
  cloud = new Cloud(template, recorder);
  await cloud.start({ emulator, folder, node, python });
  await tellStory(cloud, outside, token.trim(), step);

  await step("every call is allowed by its function's role", () => checkRoles(template, recorder));
  await step("the logs are JSON, with the alarms' metrics and no warning, token or secret", () => {
    const logs = cloud.logs.join('');
    const lines = logs.trim().split('\n').map(JSON.parse);
    assert.deepEqual(
      lines.filter(({ level }) => ['ERROR', 'WARN'].includes(level)),
      [],
    );
    for (const secret of [token.trim(), ...Object.values(SECRETS)]) assert.ok(!logs.includes(secret));
    for (const { MetricName, Namespace, Dimensions } of template
      .all('CloudWatch::Alarm')
      .filter((alarm) => !alarm.Namespace.startsWith('AWS/'))) {
      const isIt = (line) =>
        MetricName in line &&
        line._aws.CloudWatchMetrics[0].Namespace === Namespace &&
        Dimensions.every(({ Name, Value }) => line[Name] === Value);
      assert.ok(lines.some(isIt), `${MetricName} was never published`);
    }
  });
  const storeTests = ['run', 'test/store', 'test/api/reads.test.ts', '--testTimeout', '300000'];
  await step("the store's tests, on moto", () =>
    run(process.execPath, ['node_modules/vitest/vitest.mjs', ...storeTests], {
      env: { ...process.env, TEST_DYNAMODB_URL: emulator },
    }),
  );
} catch (error) {
  console.error(/Traceback[\s\S]*?^\w.*/m.exec(motoLog)?.[0] ?? '');
  console.error(cloud?.logs.join('').slice(-4000) ?? '', error.stdout ?? '', error.message);
  process.exitCode = 1;
} finally {
  cloud?.stop();
  moto.kill();
  rmSync(folder, { recursive: true, force: true });
}
