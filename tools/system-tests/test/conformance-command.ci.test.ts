import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { DURABLE_KINDS, startBackend } from '@journal/stores'
import { expect, onTestFinished, test } from 'vitest'

const COMMAND = join(import.meta.dirname, '../../../conformance/dist/command/main.js')
const MODULE = join(import.meta.dirname, '../src/store-module.mjs')
const URL_VARIABLES = { postgres: 'JOURNAL_PG_URL', redis: 'JOURNAL_REDIS_URL', s3: 'JOURNAL_S3_URL' }

test.for(DURABLE_KINDS)('%s passes the conformance command, processes included', { timeout: 900_000 }, async (kind) => {
  const { server, stop } = await startBackend(kind)
  onTestFinished(stop)
  const env = { ...process.env, JOURNAL_STORE: kind, ...(server.url && { [URL_VARIABLES[kind]]: server.url }) }
  const child = spawn(process.execPath, [COMMAND, MODULE, '--json'], { env })
  onTestFinished(() => void child.kill())
  const [output, progress, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'exit')])

  expect(output, progress).not.toBe('')
  const { cases, multiProcess } = JSON.parse(output)
  expect(cases.filter(({ passed }) => !passed)).toEqual([])
  expect({ status, multiProcess }).toMatchObject({ status: 0, multiProcess: { ran: true } })
})
