import type { ListedThread, ThreadName, ThreadsPage } from '../src/inspector/protocol.js'
import { count } from '../src/wording.js'
import { byId, dayOf, element, perFrame } from './dom.js'
import { hashOf, routedThread, sessionLabel } from './route.js'
import { VirtualList } from './virtual-list.js'

type Entry = ListedThread | { readonly session: string }

/** Every thread of the store, under its session. */
export class Sidebar {
  readonly #find = byId<HTMLInputElement>('find')
  readonly #list = new VirtualList<Entry>(byId('threads'), { estimatePx: 46, render: renderEntry })
  readonly #drawSoon = perFrame(() => this.draw())
  #threads: ListedThread[] = []
  #problem = ''

  constructor() {
    this.#find.addEventListener('input', this.#drawSoon)
    byId('reload').onclick = () => void this.load()
  }

  /** Shows the threads as they come. Resolves with them all. */
  async load(): Promise<readonly ListedThread[]> {
    const threads: ListedThread[] = (this.#threads = [])
    this.#problem = ''
    try {
      let token: string | undefined
      do {
        const response = await fetch(token ? `threads?${new URLSearchParams({ token })}` : 'threads')
        if (!response.ok) throw new Error((await response.json()).message)
        const page: ThreadsPage = await response.json()
        byId('store').textContent = page.store.replace(/^(file|sqlite):.*[\\/]/, '$1:')
        byId('store').title = page.store
        threads.push(...page.threads)
        token = page.nextToken
        this.#drawSoon()
      } while (token && threads === this.#threads)
    } catch (error) {
      this.#problem = `Cannot list the threads: ${(error as Error).message}`
      this.draw()
    }
    return threads
  }

  draw(): void {
    const query = this.#find.value.trim().toLowerCase()
    const entries: Entry[] = []
    let latest: string | undefined
    let shown = 0
    for (const thread of this.#threads) {
      const session = sessionLabel(thread)
      if (query && !`${session} ${thread.threadId} ${thread.title ?? ''}`.toLowerCase().includes(query)) continue
      if (session !== latest) entries.push({ session })
      latest = session
      entries.push(thread)
      shown++
    }
    byId('total').textContent =
      this.#problem || `${count(shown, 'thread')} in ${count(entries.length - shown, 'session')}`
    this.#list.clear()
    this.#list.show(entries)
  }

  /** Keeps the open thread's entry as current as the thread. */
  update(name: ThreadName, latest: Pick<ListedThread, 'head' | 'updatedAt'>): void {
    const isSame = (thread: ListedThread) =>
      thread.threadId === name.threadId && thread.sessionId === name.sessionId && hashOf(thread) === hashOf(name)
    const thread = this.#threads.find(isSame)
    if (!thread || JSON.stringify(thread.head) === JSON.stringify(latest.head)) return
    Object.assign(thread, latest)
    this.#list.redraw(thread)
  }
}

function renderEntry(entry: Entry): HTMLElement {
  if ('session' in entry) return element('h2', '', entry.session)
  const { title, threadId, head, updatedAt } = entry
  const facts = [title && threadId, count(head.sequenceNumber, 'event'), dayOf(updatedAt)].filter(Boolean).join(' · ')
  const link = element('a', 'thread', element('span', '', title ?? threadId), element('small', '', facts))
  const open = routedThread()
  link.href = hashOf(entry)
  link.ariaCurrent = String(open !== undefined && hashOf(open) === hashOf(entry))
  return link
}
