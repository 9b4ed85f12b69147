// What Lambda's runtime does, in little: load the handler once, then take one event at a time.
const [file, name] = process.env._HANDLER.split('.');
const handler = require(`${process.env.LAMBDA_TASK_ROOT}/${file}.js`)[name];

process.on('message', ({ event, timeout }) => {
  const deadline = Date.now() + timeout;
  handler(event, { awsRequestId: 'rehearsal', getRemainingTimeInMillis: () => deadline - Date.now() }).then(
    (result) => process.send({ result }),
    (error) => process.send({ error: error.stack }),
  );
});
process.on('disconnect', () => process.exit());
