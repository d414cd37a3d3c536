import { useCallback, useLayoutEffect, useRef, useState } from 'preact/hooks'
import { formatName, parseAddress } from '../src/inspector/address.js'
import { LONGEST_FILTER } from '../src/inspector/pattern.js'
import { type ListedSession, type ListedThread, MOST_ENTRIES, type SessionList } from '../src/inspector/protocol.js'
import { count } from '../src/wording.js'
import { go, remember } from './navigation.js'
import { usePolling } from './polling.js'
import { dayOf } from './time.js'
import { Sheet, useList } from './virtual.js'

const ENTRIES_AT_A_TIME = 200
const NONE: SessionList['entries'] = []

export function sessionLabel({ namespaces, sessionId }: Omit<ListedSession, 'title'>): string {
  return [...namespaces, sessionId].join(' › ')
}

const isThread = (entry: ListedSession | ListedThread): entry is ListedThread => 'threadId' in entry
const nameOf = (entry: ListedSession | ListedThread) => formatName({ threadId: '', ...entry })

/** The store's sessions and their threads, the latest first. `open` names the open thread. */
export function Sidebar({ open }: { open: string | undefined }) {
  const [find, setFind] = useState('')
  const [limit, setLimit] = useState(ENTRIES_AT_A_TIME)
  const query = String(new URLSearchParams({ find, limit: String(limit) }))
  const { answer, problem } = usePolling<SessionList, string>(query, { route: 'sessions', query: () => query })
  const entries = answer?.entries ?? NONE
  const viewport = useRef<HTMLDivElement>(null)
  const list = useList({
    count: entries.length,
    getScrollElement: () => viewport.current,
    estimateSize: (index) => (isThread(entries[index]!) ? 48 : 36),
    getItemKey: useCallback((index: number) => nameOf(entries[index]!), [entries]),
    // Sessions that come to the top move nothing for a reader who has scrolled down.
    anchorTo: viewport.current?.scrollTop ? 'end' : 'start',
    scrollEndThreshold: -1,
  })
  const lastShown = list.getVirtualItems().at(-1)?.index ?? 0
  useLayoutEffect(() => {
    if (lastShown > limit - 50) setLimit(Math.min(2 * limit, MOST_ENTRIES))
  }, [lastShown])

  // Where there is room for both, the page starts with the latest thread open.
  const latest = entries.find(isThread)
  const hasStarted = useRef(false)
  useLayoutEffect(() => {
    if (!latest || hasStarted.current) return
    hasStarted.current = true
    if (document.getElementById('welcome')?.checkVisibility()) remember(parseAddress(formatName(latest)))
  }, [latest])

  /** The list is one stop for the Tab key. The arrows move within it. */
  function onKeyDown(event: KeyboardEvent): void {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key]
    if (!step) return
    event.preventDefault()
    const links = [...viewport.current!.querySelectorAll('a')]
    const next = links[links.indexOf(event.target as HTMLAnchorElement) + step]
    ;(next ?? (step < 0 ? document.getElementById('find') : null))?.focus()
  }

  function renderEntry(index: number) {
    const entry = entries[index]!
    if (!isThread(entry)) {
      return (
        <h2>
          {entry.title ?? sessionLabel(entry)}
          {entry.title && <small>{sessionLabel(entry)}</small>}
        </h2>
      )
    }
    const { title, threadId, events, activeAt } = entry
    const name = formatName(entry)
    const onClick = (event: MouseEvent) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return
      event.preventDefault()
      go(parseAddress(name))
    }
    return (
      <a class="thread" href={`#${name}`} tabIndex={-1} aria-current={name === open} onClick={onClick}>
        <span>{title ?? threadId}</span>
        <small>{[title && threadId, count(events, 'event'), dayOf(activeAt)].filter(Boolean).join(' · ')}</small>
      </a>
    )
  }

  const trouble = problem ?? answer?.problem
  return (
    <nav aria-label="Sessions" onKeyDown={onKeyDown}>
      <div class="brand">
        <img src="icon.svg" alt="" width="28" height="28" />
        <div>
          <strong>Journal</strong>
          <small id="store" title={answer?.store}>
            {answer?.store.replace(/^(file|sqlite):.*[\\/]/, '$1:')}
          </small>
        </div>
      </div>
      <input
        id="find"
        type="search"
        placeholder="Find a session or thread"
        aria-label="Find a session or thread"
        maxLength={LONGEST_FILTER}
        value={find}
        onInput={({ currentTarget }) => {
          setFind(currentTarget.value)
          viewport.current!.scrollTop = 0
        }}
      />
      <div id="threads" class="list" ref={viewport} tabIndex={0}>
        <Sheet list={list} render={renderEntry} />
      </div>
      <div id="total">
        {trouble && <small class="bad">{trouble}</small>}
        {answer && <small>{totalOf(answer)}</small>}
        {answer && <small>What is serverOnly is {answer.showsServerOnly ? 'shown' : 'left out'}.</small>}
      </div>
    </nav>
  )
}

function totalOf({ threads, sessions, isListing }: SessionList): string {
  const total = `${count(threads, 'thread')} in ${count(sessions, 'session')}`
  if (isListing) return `${total} so far…`
  return threads + sessions > MOST_ENTRIES ? `${total}. Search to reach the oldest.` : total
}
