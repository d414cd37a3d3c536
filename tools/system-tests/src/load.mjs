import assert from 'node:assert/strict'
import { spawn } from 'node:child_process'
import { createInterface } from 'node:readline'
import { fileURLToPath } from 'node:url'
import { openJournal } from '@journal/stores'
import { waitFor } from '@journal/testkit'
import { auditAppends, auditReplaces, auditRewritten } from './audit.mjs'
import { followThread } from './follow.mjs'
import { REWRITTEN, SESSION } from './workload.mjs'

const WRITER = fileURLToPath(new URL('writer.mjs', import.meta.url))

/** Writer processes on one storage, observers beside them, and the record of what each writer was told. */
export class Load {
  outcomes = []
  #replaced = []
  #writers = []
  #observers = new Map()
  #location
  #threadIds
  #name
  #journal

  /** Each writer has one append under way for each entry of `threadIds`, which may name a thread twice. */
  constructor(location, { threadIds = ['main'], name = 'w' } = {}) {
    this.#location = location
    this.#threadIds = threadIds
    this.#name = name
  }

  async observe(location = this.#location) {
    this.#journal = await openJournal(location, { timeoutMs: 120_000 })
    await this.#journal.ready()
    for (const threadId of new Set(this.#threadIds)) {
      this.#observers.set(threadId, followThread(this.#journal.thread({ sessionId: SESSION, threadId })))
    }
  }

  /** Resolves once the process has loaded. It touches the store only after `start()`. */
  async spawnWriter(options) {
    const writer = `${this.#name}${this.#writers.length}`
    const job = { location: this.#location, threadIds: this.#threadIds, writer, ...options }
    const child = spawn(process.execPath, [WRITER, JSON.stringify(job)])
    let errors = ''
    child.stderr.on('data', (text) => (errors += text))
    child.stdin.on('error', () => {})
    const progress = { loaded: false, acknowledged: 0 }
    createInterface({ input: child.stdout }).on('line', (line) => this.#record(JSON.parse(line), progress))
    const closed = new Promise((resolve) => child.on('close', resolve))
    const assertHealthy = () => assert.ok(!child.exitCode, `Writer ${writer} crashed:\n${errors}`)
    const finished = () => closed.then(assertHealthy)
    const until = (what, probe) => waitFor(() => child.exitCode || probe(), { what }).then(assertHealthy)
    const handle = {
      start: () => void child.stdin.write('\n'),
      /** Waits for this many more acknowledgements. */
      advance(count = 1) {
        const target = progress.acknowledged + count
        return until(`writer ${writer} to make progress`, () => progress.acknowledged >= target)
      },
      signal: (signal) => void child.kill(signal),
      finished,
      stop() {
        child.stdin.end()
        return finished()
      },
      kill() {
        child.kill('SIGKILL')
        return finished()
      },
    }
    this.#writers.push(handle)
    await until(`writer ${writer} to load`, () => progress.loaded)
    return handle
  }

  async startWriter(options) {
    const writer = await this.spawnWriter(options)
    writer.start()
    return writer
  }

  /** Stops the writers, then checks a cold replay against their outcomes and against what the observers saw. */
  async audit() {
    await Promise.all(this.#writers.map((writer) => writer.stop()))
    const journal = await openJournal(this.#location)
    try {
      let events = 0
      for (const threadId of new Set(this.#threadIds)) events += await this.#auditThread(journal, threadId)
      auditReplaces(await auditRewritten(journal.thread(REWRITTEN)), this.#replaced)
      const failures = this.outcomes.filter(({ code }) => code)
      return { events, appends: this.outcomes.length - failures.length, replaces: this.#replaced.length, failures }
    } finally {
      await journal.close()
    }
  }

  async close() {
    await Promise.allSettled(this.#writers.map((writer) => writer.kill()))
    await Promise.all([...this.#observers.values()].map((observer) => observer.stop()))
    await this.#journal?.close()
  }

  async #auditThread(journal, threadId) {
    const { events } = await journal.thread({ sessionId: SESSION, threadId }).read().toArray()
    const outcomes = this.outcomes.filter((outcome) => outcome.threadId === threadId)
    auditAppends(events, outcomes)
    const seen = (await this.#observers.get(threadId)?.reach(events.length)) ?? events
    const differs = events.findIndex((event, index) => JSON.stringify(event) !== JSON.stringify(seen[index]))
    assert.equal(differs, -1, `An observer saw another event ${differs + 1} than the replay has`)
    return events.length
  }

  #record(line, progress) {
    if (line.loaded) progress.loaded = true
    else if (line.replaced) this.#replaced.push(line.replaced)
    else this.outcomes.push(line)
    if (line.cursor) progress.acknowledged++
  }
}
