// A process that follows the thread from a cursor and reports what it sees.
import { formatCursor } from '@journal/sqlite'
import { receiveJob } from './child.mjs'
import { openThread } from './thread.mjs'

const { path, after } = await receiveJob()
const { thread } = openThread(path)
try {
  for await (const { events, cursor } of thread.observe({ after, onCaughtUp: () => process.send({ ready: true }) })) {
    process.send({ events, cursor })
  }
} catch (error) {
  if (error.code !== 'JOURNAL_REPLACED') throw error
  process.send({ restartAt: formatCursor(error.cursor) })
}
