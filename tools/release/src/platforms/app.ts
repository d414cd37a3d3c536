import assert from 'node:assert/strict'
import { randomUUID } from 'node:crypto'
import { cp, readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { createStorage } from '@journal/stores'
import { s3Config, startServer } from '@journal/testkit'
import type { Package } from '../packages.js'
import type { Project } from '../project.js'

const APPS = join(import.meta.dirname, '../../apps')
const PATIENCE_MS = 60_000

export type Variables = Record<string, string>

export async function copyApp(name: string, project: Project): Promise<void> {
  for (const folder of ['shared', name]) await cp(join(APPS, folder), project.path, { recursive: true })
}

export function storesOf([one]: Package[], kinds: string[]): string[] {
  return kinds.map((kind) => `@journal/${kind}@${one!.manifest.version}`)
}

/** Gives `use` the variables with which an app reaches an empty Postgres database, Redis prefix and S3 bucket. */
export async function withServers(use: (variables: Variables) => Promise<void>): Promise<void> {
  const storages = await Promise.all(['postgres', 'redis', 's3'].map((kind) => createStorage(kind, {})))
  try {
    const [postgres, redis, s3] = storages.map(({ location }) => location)
    await use({
      DATABASE_URL: postgres.url,
      REDIS_URL: redis.url,
      REDIS_PREFIX: redis.prefix,
      S3_BUCKET: s3.bucket,
      S3_CLIENT: JSON.stringify(s3Config(s3.url)),
    })
  } finally {
    for (const { dispose } of storages) await dispose()
  }
}

export interface App {
  /** The JSON of a POST's answer, which must be a success. */
  ask(path: string): Promise<any>
  restart(): Promise<void>
}

export interface Place {
  readonly dir: string
  readonly port: number
}

export interface Launch {
  readonly program: string
  readonly env?: Variables
  /** Gives the arguments. The program runs in `dir`. */
  readonly prepare: (place: Place) => string[] | Promise<string[]>
}

export async function withApp(launch: Launch, use: (app: App) => Promise<void>): Promise<void> {
  const server = await startServer({ ...launch, ready: ({ port }: Place) => fetch(`http://127.0.0.1:${port}/`) })
  const { port, dir } = server
  async function ask(path: string) {
    const signal = AbortSignal.timeout(PATIENCE_MS)
    const response = await fetch(`http://127.0.0.1:${port}${path}`, { method: 'POST', signal })
    const text = await response.text()
    assert.ok(response.ok && text, `${path} was answered with ${response.status} and "${text}".`)
    return JSON.parse(text)
  }
  try {
    await use({ ask, restart: () => server.restart() })
  } catch (error) {
    throw new Error(`${(error as Error).message}\nThe app's log:\n${await readFile(join(dir, 'server.log'), 'utf8')}`)
  } finally {
    await server.stop()
  }
}

/** Requests add six messages to one thread, five at once, while another observes. Gives the path that adds one more. */
export async function converse(app: App, route: string): Promise<string> {
  const path = `${route}?chat=${randomUUID()}`
  const observed = app.ask(`${path}&await=6`).catch(String)
  assert.deepEqual({ route, ...(await app.ask(path)) }, { route, messages: 1 })
  const answers = await Promise.all(Array.from({ length: 5 }, () => app.ask(path)))
  assert.deepEqual(
    { route, answers: answers.toSorted((one, other) => one.messages - other.messages) },
    { route, answers: [2, 3, 4, 5, 6].map((messages) => ({ messages })) },
  )
  assert.deepEqual({ route, observed: await observed }, { route, observed: { messages: 6 } })
  return path
}
