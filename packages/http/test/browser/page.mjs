// Three ways for a tab to follow a thread. Each shows its transcript as JSON in <body>.
import { transcriptProjection } from '@journal/agent'
import { createElement, StrictMode, useMemo, useSyncExternalStore } from 'react'
import { createRoot } from 'react-dom/client'
import { createClient } from '../../dist/client/index.js'

const { initial, reduce, view } = transcriptProjection
const query = new URLSearchParams(location.search)
const thread = createClient({ url: '/api' }).thread({ sessionId: query.get('session'), threadId: query.get('thread') })
const textOf = (state) => JSON.stringify(view(state))
const show = (state) => (document.body.textContent = textOf(state))

function Chat() {
  const store = useMemo(() => thread.projectionStore(reduce, initial), [])
  return textOf(useSyncExternalStore(store.subscribe, store.getSnapshot, store.getSnapshot).state)
}

const READERS = {
  stock() {
    let state = initial()
    const source = new EventSource(thread.eventsUrl)
    source.addEventListener('agent-event', ({ data }) => show((state = reduce(state, JSON.parse(data)))))
    for (const name of ['thread-journal-rebased', 'thread-deleted', 'thread-cursor-conflict']) {
      source.addEventListener(name, () => show((state = initial())))
    }
  },
  client: () => thread.projectLive(reduce, initial).subscribe(({ state }) => show(state)),
  react: () => createRoot(document.body).render(createElement(StrictMode, null, createElement(Chat))),
}
READERS[query.get('reader')]()
