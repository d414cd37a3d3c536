// What the journal command costs over a short script on the library. Each run of either is a process of its own.
import assert from 'node:assert/strict'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { createReadStream } from 'node:fs'
import { mkdtemp, open, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { fileURLToPath } from 'node:url'
import { Journal } from '@journal/core'
import { durationOf } from '../harness/timing.mjs'

export const title = 'The journal command, beside a script on the library'
export const filters = { store: ['file', 'sqlite'], workload: ['export', 'import', 'copy', 'verify'] }

const CLI = new URL('../../../packages/cli/', import.meta.url)
const KEY = { namespace: '', sessionId: 'bench', threadId: 'main' }
const BATCH = 2000

export async function run(bench) {
  for (const store of filters.store.filter((name) => bench.wants('store', name))) {
    const configs = ['journal', 'baseline'].map((name) => ({ name, store, total: bench.size(200_000) }))
    await bench.withContenders(import.meta.url, configs, async (contenders) => {
      for (const workload of filters.workload.filter((name) => bench.wants('workload', name))) {
        await bench.compare({ store, workload, unit: 'events/s', target: 0.7 }, contenders)
      }
    })
  }
}

async function openJournal(address) {
  const { locate } = await import(new URL('dist/stores/location.js', CLI))
  return new Journal(await locate(address).open(false))
}

/** The same jobs, with no checking of the input or of what was written. */
const SCRIPTS = {
  async export(journal) {
    for await (const { events } of journal.thread(KEY).read()) {
      process.stdout.write(events.map((event) => `${JSON.stringify(event)}\n`).join(''))
    }
  },
  async import(journal, file) {
    const events = []
    let number = 0
    for await (const line of createInterface({ input: createReadStream(file) })) {
      events.push({ type: 'RECORD', eventId: `record-${++number}`, payload: JSON.parse(line) })
      if (events.length === BATCH) await journal.thread(KEY).append(events.splice(0))
    }
    await journal.thread(KEY).append(events)
  },
  async copy(journal, address) {
    const target = await openJournal(address)
    async function* events() {
      for await (const batch of journal.thread(KEY).read()) yield* batch.events
    }
    await target.maintenance().restore(await journal.maintenance().inspect(KEY), events(), { trustIds: true })
    await target.close()
  },
  verify: (journal) => journal.thread(KEY).project(() => 0, 0),
}

export async function script(workload, address, ...rest) {
  const journal = await openJournal(address)
  await SCRIPTS[workload](journal, rest.at(-1))
  await journal.close()
}

/** Token deltas, with a 4 KB tool result after every 199. */
function eventAt(index) {
  if (index % 200 === 199)
    return { type: 'TOOL_CALL_RESULT', callId: `c${index}`, result: 'a line of it\n'.repeat(315) }
  return { type: 'TEXT_DELTA', messageId: `message-${Math.floor(index / 200)}`, text: ` token ${index}` }
}

export async function contender({ name, store, total }) {
  const folder = await mkdtemp(join(tmpdir(), 'journal-bench-cli-'))
  const [source, records, scratch] = [`${store}:${join(folder, 'source')}`, join(folder, 'in'), join(folder, 'out')]
  const [journal, file] = [await openJournal(source), await open(records, 'w')]
  for (let first = 0; first < total; first += BATCH) {
    const events = Array.from({ length: Math.min(BATCH, total - first) }, (_, index) => eventAt(first + index))
    await journal.thread(KEY).append(events)
    await file.write(events.map((event) => `${JSON.stringify(event)}\n`).join(''))
  }
  await Promise.all([journal.close(), file.close()])

  const program =
    name === 'journal'
      ? [fileURLToPath(new URL('dist/main.js', CLI))]
      : ['--eval', `import(${JSON.stringify(import.meta.url)}).then(({ script }) => script(...process.argv.slice(1)))`]
  const target = `${store}:${scratch}`
  const thread = [KEY.sessionId, KEY.threadId]

  const workload = (args) => () => ({
    async sample() {
      const ms = await durationOf(async () => {
        const child = spawn(process.execPath, [...program, ...args], { stdio: ['ignore', 'ignore', 'inherit'] })
        assert.deepEqual(await once(child, 'exit'), [0, null])
      })
      if (args.includes(target)) {
        const written = await openJournal(target)
        assert.equal((await written.thread(KEY).head()).sequenceNumber, total)
        await written.close()
        await rm(scratch, { recursive: true })
      }
      return { value: (total * 1000) / ms, count: total }
    },
  })

  return {
    close: () => rm(folder, { recursive: true }),
    export: workload(['export', source, ...thread]),
    import: workload(['import', target, ...thread, records]),
    copy: workload(['copy', source, target]),
    verify: workload(['verify', source]),
  }
}
