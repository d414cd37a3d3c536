import type { Journal } from '@journal/core'
import { LRUCache } from 'lru-cache'
import { type WorkflowThread, workflowThread } from '../events.js'
import { SharedReads } from '../history/shared-reads.js'
import { Inventory } from '../material/inventory.js'
import { SentMessages } from '../messages/sent-messages.js'
import type { Settings } from '../settings.js'
import { Agenda } from '../sweep/agenda.js'
import { Committer } from './committer.js'
import { type Replica, workflowView } from './view.js'
import { Watcher } from './watcher.js'

export const MAX_CACHED_WORKFLOWS = 1000

export interface Address {
  readonly projectId: string
  readonly workflowId: string
}

/** What all of this process's handles on one workflow share. */
export interface Log {
  readonly site: Site
  readonly thread: WorkflowThread
  readonly replica: Replica
  readonly committer: Committer
  readonly watcher: Watcher
}

export const keyOf = ({ projectId, workflowId }: Address) => `${projectId}\n${workflowId}`

/** A journal that holds workflows, with their inventory and agenda. */
export class Site {
  readonly journal: Journal<any>
  readonly settings: Settings
  readonly inventory: Inventory
  readonly agenda: Agenda
  readonly reads = new SharedReads()
  readonly sent = new SentMessages()
  readonly #logs = new LRUCache<string, Log>({ max: MAX_CACHED_WORKFLOWS })

  constructor(journal: Journal<any>, settings: Settings) {
    this.journal = journal
    this.settings = settings
    this.inventory = new Inventory(journal, settings)
    this.agenda = new Agenda(journal, settings.clock)
  }

  log(address: Address): Log {
    let log = this.#logs.get(keyOf(address))
    if (!log) {
      const thread = workflowThread(this.journal, address.projectId, address.workflowId)
      const replica = thread.view(workflowView)
      const committer = new Committer(thread, replica, this.settings)
      const watcher = new Watcher(thread, replica, committer, this.settings.clock)
      this.#logs.set(keyOf(address), (log = { site: this, thread, replica, committer, watcher }))
    }
    return log
  }
}
