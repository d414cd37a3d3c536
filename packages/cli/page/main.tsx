import { render } from 'preact'
import { formatName } from '../src/inspector/address.js'
import { useVisit } from './navigation.js'
import { Sidebar } from './sidebar.js'
import { ThreadPane } from './thread-pane.js'

function Inspector() {
  const visit = useVisit()
  const { address } = visit
  const hasThread = address.sessionId !== '' && address.threadId !== ''
  return (
    <div class={hasThread ? 'inspector has-thread' : 'inspector'}>
      <Sidebar open={hasThread ? formatName(address) : undefined} />
      {hasThread ? <ThreadPane key={formatName(address)} visit={visit} /> : <p id="welcome">Choose a thread.</p>}
    </div>
  )
}

render(<Inspector />, document.body)
