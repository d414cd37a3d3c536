import './no-eval.js'
import { byId } from './dom.js'
import { hashOf, routedThread } from './route.js'
import { Sidebar } from './sidebar.js'
import { ThreadPane } from './thread-pane.js'

const sidebar = new Sidebar()
const pane = new ThreadPane((name, { generation, end, events }) => {
  const updatedAt = events.at(-1)?.committedAt ?? Date.now()
  sidebar.update(name, { head: { generation, sequenceNumber: end }, updatedAt })
})

function route(): void {
  const name = routedThread()
  document.body.classList.toggle('has-thread', name !== undefined)
  pane.open(name)
  sidebar.draw()
}

addEventListener('hashchange', route)
route()

const threads = await sidebar.load()
if (threads.length === 0) byId('welcome').textContent = 'This store has no threads.'
else if (!routedThread() && byId('welcome').checkVisibility()) {
  location.replace(hashOf(threads.reduce((latest, thread) => (thread.updatedAt > latest.updatedAt ? thread : latest))))
}
