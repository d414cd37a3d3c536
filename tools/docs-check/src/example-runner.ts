import { execFile } from 'node:child_process'
import { mkdtemp, readFile, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { promisify } from 'node:util'
import { usePostgres, useRedis, useS3 } from '@journal/testkit'

const TIMEOUT_MS = 60_000

/** Runs compiled examples in an empty folder, with empty storage on each server that they name. */
export class ExampleRunner {
  readonly #node: string
  #postgres: ReturnType<typeof usePostgres> | undefined
  #s3: ReturnType<typeof useS3> | undefined

  constructor(node = process.execPath) {
    this.#node = node
  }

  /** Several scripts run in turn, in one process. */
  async run(...scripts: string[]): Promise<void> {
    const code = (await Promise.all(scripts.map((script) => readFile(script, 'utf8')))).join('\n')
    const imports = scripts.map((script) => `await import(${JSON.stringify(pathToFileURL(script))})`)
    const args = scripts.length === 1 ? scripts : ['--input-type=module', '--eval', imports.join('\n')]
    const cwd = await mkdtemp(join(tmpdir(), 'journal-example-'))
    const redis = code.includes('REDIS_URL') ? await useRedis() : undefined
    try {
      // Nothing else is inherited, so an example cannot reach a real service with the developer's keys.
      const env = {
        PATH: process.env.PATH,
        HOME: cwd,
        AWS_EC2_METADATA_DISABLED: 'true',
        DO_NOT_TRACK: '1',
        REDIS_URL: redis?.url,
        DATABASE_URL: code.includes('DATABASE_URL') ? await this.#createDatabase() : undefined,
        ...(/s3|AWS_/i.test(code) && (await this.#createBucket())),
      }
      await promisify(execFile)(this.#node, args, { cwd, env, timeout: TIMEOUT_MS, killSignal: 'SIGKILL' })
    } catch (error) {
      const { killed, stderr } = error as { killed?: boolean; stderr?: string }
      throw killed ? new Error(`The example did not exit by itself in ${TIMEOUT_MS} ms.\n${stderr}`) : error
    } finally {
      await redis?.stop()
      await rm(cwd, { recursive: true, force: true })
    }
  }

  async stop(): Promise<void> {
    for (const server of [this.#postgres, this.#s3]) await (await server)?.stop()
  }

  async #createDatabase() {
    this.#postgres ??= usePostgres()
    return (await this.#postgres).createDatabase()
  }

  async #createBucket() {
    this.#s3 ??= useS3()
    const { endpoint, credentials, config, createBucket } = await this.#s3
    return {
      S3_ENDPOINT: endpoint,
      S3_BUCKET: await createBucket(),
      // Keeps an example that is written for AWS, and so names no endpoint, on the test server.
      AWS_ENDPOINT_URL: endpoint,
      AWS_ACCESS_KEY_ID: credentials.accessKeyId,
      AWS_SECRET_ACCESS_KEY: credentials.secretAccessKey,
      AWS_REGION: config.region,
    }
  }
}
