import { InvalidArgumentError, type Journal } from '@journal/core'
import { checkOptions } from '@journal/core/layer'
import { LRUCache } from 'lru-cache'
import { z } from 'zod'
import { authorizer } from './authority.js'
import { id, parse } from './input.js'
import { keyOf, MAX_CACHED_WORKFLOWS, Site } from './log/site.js'
import { factThread, Project } from './project.js'
import { RecordedHistory } from './providers/records.js'
import { Router, type Served } from './providers/router.js'
import { type Settings, settingsOf, type WorkflowsOptions } from './settings.js'
import { runSweeper, type SweeperOptions, sweep } from './sweep/sweeper.js'
import { RateCards } from './usage/rate-cards.js'
import { Workflow } from './workflow.js'

const projectAddress = z.object({ projectId: id })
const workflowAddress = projectAddress.extend({ workflowId: id })

/** The entry point. Make one for each journal and keep it: it holds the folded state, and lets calls share commits. */
export class Workflows<Actor = unknown> {
  /** @internal */
  readonly journal: Journal<any>
  readonly #settings: Settings
  readonly #rateCards: RateCards
  /** The home journal's comes first. */
  readonly #sites: readonly Site[]
  readonly #served: readonly Served[]
  readonly #routers = new LRUCache<string, Router>({ max: MAX_CACHED_WORKFLOWS })

  /**
   * Takes the home journal, which holds every provider pin, the rate cards and the projects' facts.
   * @example
   * const guarded = new Workflows(journal, { authority: ({ actor, participantId }) => actor === participantId })
   */
  constructor(journal: Journal<any>, options: WorkflowsOptions<Actor>) {
    if (typeof journal?.namespace !== 'function') throw new InvalidArgumentError('Pass Workflows a Journal first.')
    this.journal = journal
    this.#settings = settingsOf(options)
    const { providers } = this.#settings
    const journals = new Set([journal, ...providers.flatMap((provider) => provider.journal ?? [])])
    this.#sites = Array.from(journals, (one) => new Site(one, this.#settings))
    this.#served = providers.map(({ pin, journal: own, records }) => ({
      pin,
      site: this.#sites.slice(1).find((site) => site.journal === own),
      records: records && new RecordedHistory(records),
    }))
    this.#rateCards = new RateCards(journal, this.#settings.rateCards)
  }

  /**
   * Gives a handle without any I/O. `actor` goes to the authority and is not stored. It cannot be `undefined`.
   * @example
   * await workflows.workflow({ projectId: 'shop', workflowId: 'release-8', actor: 'app' }).join('planner')
   */
  workflow(address: { projectId: string; workflowId: string; actor: Actor }): Workflow {
    const { projectId, workflowId } = parse(workflowAddress, address, 'the address of the workflow')
    const where = { projectId, workflowId }
    const router = this.#routers.get(keyOf(where)) ?? new Router(where, this.#sites[0]!, this.#served)
    this.#routers.set(keyOf(where), router)
    return new Workflow({
      projectId,
      workflowId,
      router,
      get log() {
        return router.route.log
      },
      get thread() {
        return this.log.thread
      },
      get inventory() {
        return this.log.site.inventory
      },
      served: this.#served,
      settings: this.#settings,
      rateCards: this.#rateCards,
      authorize: authorizer(this.#settings, { actor: address.actor, projectId, workflowId }),
    })
  }

  /**
   * Gives a handle to a project's facts, without any I/O.
   * @example
   * const project = workflows.project({ projectId: 'shop', actor: 'app' })
   */
  project(address: { projectId: string; actor: Actor }): Project {
    const { projectId } = parse(projectAddress, address, 'the address of the project')
    const authorize = authorizer(this.#settings, { actor: address.actor, projectId })
    return new Project(factThread(this.journal, projectId), this.#settings, authorize)
  }

  /**
   * Closes lapsed messages, and removes material that has expired or whose workflow was deleted. Bytes whose write was
   * left unfinished or was repeated are removed after 24 hours. If a sweep races a write, either the bytes stay or the
   * write fails. It asks no authority and checks no pin.
   *
   * Writers note in an agenda when each thing falls due, and a sweep looks only at those things. The first sweep of a
   * journal, and one every 30 days, looks at everything. That finds the material of a workflow that was deleted without
   * `delete()`.
   * @example
   * const { examined, removed } = await workflows.sweep()
   */
  async sweep(options?: { signal?: AbortSignal | undefined }): Promise<{ examined: number; removed: number }> {
    return sweep(this.#sites, checkOptions(options, ['signal']).signal)
  }

  /**
   * Sweeps now and then hourly, until the signal aborts or the journal closes. Any number of processes may.
   * @example
   * const sweeping = workflows.runSweeper({ onError: console.error })
   * await journal.close()
   * await sweeping
   */
  runSweeper(options: SweeperOptions): Promise<void> {
    return runSweeper(this.#sites, options)
  }
}
