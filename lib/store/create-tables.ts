import { setTimeout } from 'node:timers/promises';
import {
  CreateTableCommand,
  DescribeTableCommand,
  type DynamoDBClient,
  type KeySchemaElement,
} from '@aws-sdk/client-dynamodb';
import { type KeyShape, TABLES, type TableNames, type TableShape } from './tables.js';

const keySchema = ({ partition, sort }: KeyShape): KeySchemaElement[] => [
  { AttributeName: partition.name, KeyType: 'HASH' },
  { AttributeName: sort.name, KeyType: 'RANGE' },
];

async function createTable(client: DynamoDBClient, TableName: string, shape: TableShape): Promise<void> {
  const indexes = Object.entries(shape.indexes);
  const keyParts = [shape, ...Object.values(shape.indexes)].flatMap(({ partition, sort }) => [partition, sort]);
  const command = new CreateTableCommand({
    TableName,
    BillingMode: 'PAY_PER_REQUEST',
    AttributeDefinitions: keyParts.map(({ name, type }) => ({ AttributeName: name, AttributeType: type })),
    KeySchema: keySchema(shape),
    GlobalSecondaryIndexes: indexes.length
      ? indexes.map(([IndexName, index]) => ({
          IndexName,
          KeySchema: keySchema(index),
          Projection: { ProjectionType: 'KEYS_ONLY' },
        }))
      : undefined,
  });
  await client.send(command).catch((error: Error) => {
    if (error.name !== 'ResourceInUseException') throw error;
  });
  while ((await client.send(new DescribeTableCommand({ TableName }))).Table?.TableStatus === 'CREATING')
    await setTimeout(5);
}

/** Makes the tables that are missing, where no stack does. */
export async function createTables(client: DynamoDBClient, names: TableNames): Promise<void> {
  await createTable(client, names.state, TABLES.state);
  await createTable(client, names.tokens, TABLES.tokens);
}
