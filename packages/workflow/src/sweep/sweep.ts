import { ThreadDeletedError, ThreadJournalReplacedError } from '@journal/core'
import { LRUCache } from 'lru-cache'
import { workflowJournal, workflowThread } from '../events.js'
import type { Site } from '../log/site.js'
import { type Entry, entryName, type Summary } from '../material/inventory.js'
import { closeLapsed } from '../messages/closing.js'
import { HOUR_MS } from '../settings.js'
import type { Booking } from './agenda.js'

type Subject = Pick<Booking, 'task' | 'projectId' | 'name'>

/** By workflow, the name of each entry and the workflow's generation that it belongs to. */
type ProjectInventory = Map<string, Map<string, number>>

/** One pass over what is due in one journal. A subject that fails stays booked, and holds up no other. */
export class Sweep {
  examined = 0
  removed = 0
  readonly failures: unknown[] = []
  readonly #site: Site
  readonly #signal: AbortSignal | undefined
  readonly #deletions = new LRUCache<string, boolean>({ max: 10_000 })
  readonly #stored = new LRUCache<string, Set<string>>({ max: 100 })
  readonly #inventories = new LRUCache<string, ProjectInventory>({ max: 100 })
  /** Whether each subject's visit succeeded. */
  readonly #visited = new LRUCache<string, boolean>({ max: 100_000 })

  constructor(site: Site, signal: AbortSignal | undefined) {
    this.#site = site
    this.#signal = signal
  }

  async run(): Promise<void> {
    const { agenda, inventory, journal } = this.#site
    const signal = this.#signal
    await agenda.work((booking) => this.#visit(booking, booking.until), signal)
    await agenda.auditIfDue(async () => {
      for await (const { sessionId, threadId } of inventory.entries.threads({ signal }))
        await this.#visitUnbooked({ task: 'object', projectId: sessionId, name: threadId })
      for await (const { sessionId, threadId } of workflowJournal(journal).threads({ signal }))
        await this.#visitUnbooked({ task: 'messages', projectId: sessionId, name: threadId })
    })
  }

  async #visitUnbooked(subject: Subject): Promise<void> {
    if (!(await this.#visit(subject))) await this.#site.agenda.book({ ...subject, at: this.#site.settings.clock() })
  }

  async #visit({ task, projectId, name }: Subject, bookedUntil = 0): Promise<boolean> {
    this.#signal?.throwIfAborted()
    const key = JSON.stringify([task, projectId, name])
    if (this.#visited.has(key)) return this.#visited.get(key)!
    try {
      const at = await this.#perform(task, projectId, name)
      const now = this.#site.settings.clock()
      // A booking that stays needs no successor yet, and must not stand in for one that is dropped.
      if (bookedUntil > now) return true
      if (at < Infinity) await this.#site.agenda.book({ task, projectId, name, at: Math.max(at, now) })
      this.#visited.set(key, true)
    } catch (error) {
      this.failures.push(error)
      this.#visited.set(key, false)
    }
    return this.#visited.get(key)!
  }

  /** Resolves with the time at which the subject is due again. */
  #perform(task: Subject['task'], projectId: string, name: string): Promise<number> {
    if (task === 'object') return this.#object(projectId, name)
    return task === 'messages' ? this.#messages(projectId, name) : this.#deletion(projectId, name)
  }

  async #object(projectId: string, name: string): Promise<number> {
    const entry = await this.#site.inventory.entry(projectId, name)
    if (!entry.summary) return Infinity
    this.examined++
    const isDeleted =
      (await this.#isDeleted(projectId, entry.summary)) && !(await this.#storedIn(projectId, entry.summary)).has(name)
    if (!(await entry.sweep(isDeleted))) return this.#nextLook(entry, isDeleted)
    this.removed++
    return Infinity
  }

  async #messages(projectId: string, workflowId: string): Promise<number> {
    const { committer, replica } = this.#site.log({ projectId, workflowId })
    while ((await committer.housekeep(closeLapsed)) > 0) this.#signal?.throwIfAborted()
    return (await replica.refresh()).state.pending.nextLapse
  }

  async #deletion(projectId: string, workflowId: string): Promise<number> {
    for (const [name, generation] of (await this.#inventoryOf(projectId)).get(workflowId) ?? []) {
      if (await this.#isDeleted(projectId, { workflowId, generation }))
        await this.#visitUnbooked({ task: 'object', projectId, name })
    }
    return Infinity
  }

  /** One listing serves the whole sweep, since a deletion that is later than that stays booked. */
  async #inventoryOf(projectId: string): Promise<ProjectInventory> {
    let inventory = this.#inventories.get(projectId)
    if (inventory) return inventory
    inventory = new Map()
    const entries = this.#site.inventory.entries.threads({ sessionId: projectId, signal: this.#signal })
    for await (const { threadId, metadata } of entries) {
      const { workflowId, generation } = metadata as Summary
      inventory.set(workflowId, (inventory.get(workflowId) ?? new Map<string, number>()).set(threadId, generation))
    }
    this.#inventories.set(projectId, inventory)
    return inventory
  }

  #nextLook({ summary }: Entry, isDeleted: boolean): number {
    const now = this.#site.settings.clock()
    const { keptUntil = 0 } = summary!
    return !isDeleted && keptUntil > now ? keptUntil : now + HOUR_MS
  }

  /** The entries that the workflow names in its present life. One that was deleted and revived names its old ones. */
  async #storedIn(projectId: string, { workflowId }: Summary): Promise<Set<string>> {
    const key = JSON.stringify([projectId, workflowId])
    let names = this.#stored.get(key)
    if (names) return names
    names = new Set()
    let instanceId = ''
    const thread = workflowThread(this.#site.journal, projectId, workflowId)
    for await (const { events } of thread.read({ signal: this.#signal })) {
      for (const event of events) {
        if (event.type === 'WORKFLOW_STARTED') instanceId = event.serverOnly.instanceId
        if (event.type === 'MATERIAL_STORED') names.add(entryName(instanceId, event))
      }
    }
    this.#stored.set(key, names)
    return names
  }

  async #isDeleted(projectId: string, { workflowId, generation }: Summary): Promise<boolean> {
    const key = JSON.stringify([projectId, workflowId, generation])
    if (!this.#deletions.has(key)) {
      const thread = workflowThread(this.#site.journal, projectId, workflowId)
      const read = thread.read({ after: { generation, sequenceNumber: 0 }, through: 0 }).toArray()
      const error = await read.then(
        () => undefined,
        (thrown: unknown) => thrown,
      )
      if (error && !(error instanceof ThreadDeletedError || error instanceof ThreadJournalReplacedError)) throw error
      this.#deletions.set(key, error instanceof ThreadDeletedError)
    }
    return this.#deletions.get(key)!
  }
}
