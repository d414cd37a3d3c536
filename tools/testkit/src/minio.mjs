import { execFile } from 'node:child_process'
import { randomBytes } from 'node:crypto'
import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { findProgram } from './programs.mjs'
import { HOST, startServer } from './server.mjs'

const randomName = () => `journal-${randomBytes(6).toString('hex')}`

/** `url` is the endpoint with the access key and secret as its user and password. */
export function s3Config(url) {
  const { origin: endpoint, username, password } = new URL(url)
  const credentials = { accessKeyId: decodeURIComponent(username), secretAccessKey: decodeURIComponent(password) }
  return { endpoint, region: 'us-east-1', forcePathStyle: true, credentials }
}

function describeS3(url) {
  const config = s3Config(url)
  const { endpoint, credentials } = config
  async function createBucket(name = randomName()) {
    const { CreateBucketCommand, S3Client } = await import('@aws-sdk/client-s3')
    const client = new S3Client(s3Config(url))
    await client.send(new CreateBucketCommand({ Bucket: name })).finally(() => client.destroy())
    return name
  }
  return { url, endpoint, credentials, config, createBucket }
}

export async function startMinio() {
  const [user, password] = [randomName(), randomName()]
  const server = await startServer({
    program: await findProgram('minio'),
    env: { MINIO_ROOT_USER: user, MINIO_ROOT_PASSWORD: password, MINIO_UPDATE: 'off', MINIO_BROWSER: 'off' },
    prepare: ({ port }) => ['server', '--quiet', '--certs-dir', 'certs', '--address', `${HOST}:${port}`, 'data'],
    ready: async ({ port }) => (await fetch(`http://${HOST}:${port}/minio/health/cluster`, { method: 'HEAD' })).ok,
  })
  const url = `http://${user}:${password}@${HOST}:${server.port}`

  async function admin(...args) {
    const env = { ...process.env, MC_HOST_test: url, MC_CONFIG_DIR: join(server.dir, 'mc') }
    await promisify(execFile)(await findProgram('mc'), ['admin', ...args], { env })
  }

  async function createUser(policy) {
    const [accessKeyId, secretAccessKey] = [randomName(), randomName()]
    const policyFile = join(server.dir, `${accessKeyId}.json`)
    await writeFile(policyFile, JSON.stringify(policy))
    await admin('user', 'add', 'test', accessKeyId, secretAccessKey)
    await admin('policy', 'create', 'test', accessKeyId, policyFile)
    await admin('policy', 'attach', 'test', accessKeyId, '--user', accessKeyId)
    return { accessKeyId, secretAccessKey }
  }

  const reading = { Effect: 'Allow', Action: ['s3:GetObject', 's3:ListBucket'], Resource: ['arn:aws:s3:::*'] }
  const createReadOnlyUser = () => createUser({ Version: '2012-10-17', Statement: [reading] })
  return { ...server, ...describeS3(url), createUser, createReadOnlyUser }
}

export async function useS3() {
  const url = process.env.JOURNAL_S3_URL
  return url ? { ...describeS3(url), async stop() {} } : startMinio()
}
